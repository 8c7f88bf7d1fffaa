//! Puts the pictures and sounds that are dropped or picked into the game, with their sizes guessed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::desk::Desk;
use super::dialog::{Dialog, FileTask, Wearer};
use super::notices::Tone;
use crate::editor::Refusal;
use crate::formats::{Error, file};
use crate::host::platform::{self, SOURCE};
use crate::level::{Layer, Level, Picture, Terrain, Tile, TileGrid};
use crate::media::{Bitmap, Slicing, looks_pointy};
use crate::rules::{OwnSprite, Owner, RulesData};

const PICTURES: [&str; 5] = ["png", "jpg", "jpeg", "gif", "bmp"];
const SOUNDS: [&str; 2] = ["wav", "ogg"];
/// A first picture no larger than this is taken for pixel art.
const SMALL: u32 = 40;

/// A picture, with what a terrain made of it would be called.
type Found = (String, Picture, Arc<Bitmap>);

impl Desk {
    /// Files that have been dropped on something, or picked for it.
    pub fn take_files(&mut self, paths: &[PathBuf], wearer: Wearer) {
        let opened =
            |path: &PathBuf| if path.is_dir() { (SOURCE.list)(path) } else { vec![path.clone()] };
        let paths = Vec::from_iter(paths.iter().flat_map(opened));
        let with = |endings: &[&str]| {
            Vec::from_iter(
                paths.iter().filter(|it| endings.contains(&&*file::extension(it))).cloned(),
            )
        };
        let pictures = with(&PICTURES);
        let sounds = with(&SOUNDS);
        let levels = with(&["toml", "tmx", "tmj", "replay"]);
        let done = match wearer {
            Wearer::Map if !levels.is_empty() => {
                self.finish(FileTask::Open, &levels[0], false);
                return;
            }
            Wearer::Sprite(_) | Wearer::Shot(..) if !with(&["json"]).is_empty() => {
                self.set_sprite(&with(&["json"])[0], wearer)
            }
            Wearer::Sprite(_) | Wearer::Shot(..) if !pictures.is_empty() => {
                self.set_sprite(&pictures[0], wearer)
            }
            Wearer::Map | Wearer::Palette | Wearer::Terrain(_) | Wearer::Tiles
                if !pictures.is_empty() =>
            {
                self.add_pictures(&pictures, wearer)
            }
            Wearer::Map if !with(&["json"]).is_empty() => {
                self.finish(FileTask::Open, &with(&["json"])[0], false);
                return;
            }
            _ if !sounds.is_empty() => self.set_sound(&sounds[0], wearer),
            _ => Err(Error::new(
                "There is nothing of use here. Pictures are PNG, JPEG, GIF or BMP, and sounds WAV or Ogg.",
            )),
        };
        self.notices.check(Tone::Warning, done);
    }

    /// The answer to [`Dialog::Slice`].
    pub fn add_sheet(&mut self, path: &Path, slicing: Slicing, wearer: Wearer) {
        let Ok(sheet) = self.media.shelf.part(path, None, "") else { return };
        let found = (1..).zip(slicing.rects(&sheet).take(crate::level::MAX_TILES + 1)).map(
            |(number, rect)| {
                let (name, picture, bitmap) = self.picture(path, Some(rect))?;
                Ok((format!("{name} {number}"), picture, bitmap))
            },
        );
        let found: Result<Vec<Found>, Error> = found.collect();
        if let Some(found) = self.notices.check(Tone::Warning, found) {
            self.put_on(found, wearer);
        }
    }

    fn add_pictures(&mut self, paths: &[PathBuf], wearer: Wearer) -> Result<(), Error> {
        let found = Vec::from_iter(paths.iter().map(|path| self.picture(path, None)));
        if let [Ok((_, _, whole))] = &found[..]
            && let slicing = Slicing::guess(whole)
            && slicing.rects(whole).nth(1).is_some()
        {
            self.dialog = Some(Dialog::Slice { path: paths[0].clone(), slicing, wearer });
        } else {
            self.put_on(found.iter().flatten().cloned().collect(), wearer);
        }
        found.into_iter().try_for_each(|it| it.map(drop))
    }

    fn picture(&mut self, path: &Path, rect: Option<[u32; 4]>) -> Result<Found, Error> {
        let name =
            path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        let picture = Picture { rect, ..Picture::of(&name_in(&self.project.home().level, path)) };
        Ok((name, picture, self.media.shelf.part(path, rect, "")?))
    }

    fn put_on(&mut self, found: Vec<Found>, wearer: Wearer) {
        let count = found.len();
        let is_first = self.media.library.terrains.iter().all(Vec::is_empty);
        let is_done = count > 0
            && self.change(|level, _| {
                if is_first && wearer != Wearer::Tiles && level.dress().tile_size.is_none() {
                    fit_level_to(level, &found[0].2);
                }
                add_to_level(level, found, wearer)
            });
        if is_done {
            self.notices.post(
                Tone::Info,
                format!(
                    "Added {count} picture{}. F2 > Art has the tile size.",
                    if count == 1 { "" } else { "s" }
                ),
            );
        }
    }

    fn set_sprite(&mut self, path: &Path, wearer: Wearer) -> Result<(), Error> {
        let mut sprite = OwnSprite::of(&name_in(&self.project.home().rules, path));
        let mut side = SMALL;
        if file::extension(path) != "json" {
            let whole = self.media.shelf.part(path, None, "")?;
            sprite.frame_size = Slicing::guess_frames(&whole);
            side = sprite.frame_size.map_or(whole.width.max(whole.height), |[width, _]| width);
        }
        let is_first = self.media.library.sprites.is_empty()
            && self.media.library.all_tiles().next().is_none();
        self.change(|level, rules| {
            if is_first && side <= SMALL {
                level.dress_mut().is_pixel_art = true;
            }
            if let Some(own) = sprite_of(rules, wearer) {
                *own = Some(sprite.clone());
            }
            Ok(())
        });
        Ok(())
    }

    fn set_sound(&mut self, path: &Path, wearer: Wearer) -> Result<(), Error> {
        self.media.shelf.clip(path)?;
        let home = self.project.home();
        self.change(|level, rules| {
            match sound_of(rules, wearer) {
                Some(own) => *own = name_in(&home.rules, path),
                None => level.dress_mut().music = name_in(&home.level, path),
            }
            Ok(())
        });
        Ok(())
    }
}

fn name_in(owner: &Path, path: &Path) -> String {
    if platform::KEEPS_FILES { file::name_from(owner, path) } else { file::name_of(path) }
}

/// A picture that is much taller than its hexagon stands on a regular one.
fn fit_level_to(level: &mut Level, tile: &Bitmap) {
    level.settings.is_pointy = looks_pointy(tile);
    let [width, regular] = TileGrid::regular(tile.width, level.settings.is_pointy).size;
    let dress = level.dress_mut();
    dress.tile_size =
        Some([width, if 10 * tile.height > 11 * regular { regular } else { tile.height.max(2) }]);
    dress.is_pixel_art |= tile.width <= SMALL;
}

fn add_to_level(level: &mut Level, found: Vec<Found>, wearer: Wearer) -> Result<(), Refusal> {
    let color = |bitmap: &Bitmap| bitmap.mean_color().unwrap_or([128; 3]);
    match wearer {
        Wearer::Terrain(id) => {
            let Some(old) = level.palette.get(id).cloned() else { return Ok(()) };
            let color = color(&found[0].2);
            let pictures = found.into_iter().map(|it| it.1).collect();
            level.palette.replace(id, Terrain { color, pictures, ..old })?;
        }
        Wearer::Tiles => {
            let dress = level.dress_mut();
            Arc::make_mut(&mut dress.tiles)
                .extend(found.into_iter().map(|it| Tile { picture: it.1, ..Tile::default() }));
            if dress.layers.iter().all(|it| it.is_ground) {
                dress.layers.push(Layer::new("props"));
            }
        }
        _ => {
            for (name, picture, bitmap) in found {
                // A picture that is named after a terrain is that terrain's.
                match level.terrain_named(&name.to_lowercase()).or(level.terrain_named(&name)) {
                    Some(id) => {
                        add_to_level(level, vec![(name, picture, bitmap)], Wearer::Terrain(id))?
                    }
                    None => {
                        let terrain = Terrain::new(level.palette.free_name(&name), color(&bitmap))
                            .walkable(3);
                        level.add_terrain(Terrain { pictures: vec![picture], ..terrain })?;
                    }
                }
            }
        }
    }
    Ok(())
}

fn sprite_of(rules: &mut RulesData, wearer: Wearer) -> Option<&mut Option<OwnSprite>> {
    Some(match wearer {
        Wearer::Sprite(Owner::Kind(kind)) => &mut rules.kinds.get_mut(kind)?.sprite,
        Wearer::Sprite(Owner::Thing(thing)) => &mut rules.things.get_mut(thing)?.sprite,
        Wearer::Shot(kind, slot) => &mut rules.kinds.get_mut(kind)?.attacks.get_mut(slot)?.sprite,
        _ => return None,
    })
}

fn sound_of(rules: &mut RulesData, wearer: Wearer) -> Option<&mut String> {
    Some(match wearer {
        Wearer::Shot(kind, slot) | Wearer::AttackSound(kind, slot) => {
            &mut rules.kinds.get_mut(kind)?.attacks.get_mut(slot)?.sound
        }
        Wearer::Sprite(Owner::Kind(kind)) | Wearer::Hurt(kind) => {
            &mut rules.kinds.get_mut(kind)?.sounds.hurt
        }
        Wearer::Die(kind) => &mut rules.kinds.get_mut(kind)?.sounds.die,
        Wearer::Alert(kind) => &mut rules.kinds.get_mut(kind)?.sounds.alert,
        _ => return None,
    })
}
