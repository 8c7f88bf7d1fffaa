//! Puts the pictures, sounds and fonts that are dropped or picked into the game, with their sizes guessed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dialog::{ArtSlot, Dialog, IconOf, Owner, SheetChoice};
use super::notices::Tone;
use super::workspace::Workspace;
use crate::editor::Refusal;
use crate::formats::file::{self, FONT_ENDINGS, PICTURE_ENDINGS, SOUND_ENDINGS};
use crate::formats::{Error, decode};
use crate::host::platform::SOURCE;
use crate::level::{Layer, Level, MAX_TILES, Picture, Terrain, TerrainId, Tile, TileGrid};
use crate::media::{Bitmap, Slicing, looks_pointy};
use crate::rules::{KindId, OwnSprite, RulesData};

/// A first picture no wider than this is taken for pixel art.
const PIXEL_ART_SIDE: u32 = 40;
/// Of a sheet with more tiles than this, none is chosen as a terrain at first.
const FEW_TILES: usize = 12;
const NOTHING_OF_USE: &str = "There is nothing of use here. Pictures are PNG, JPEG, GIF or BMP, sounds \
    are WAV, Ogg, MP3 or FLAC, and fonts are TTF or OTF.";

#[derive(Clone)]
struct NewPicture {
    /// What a terrain made of it would be called.
    name: String,
    picture: Picture,
    bitmap: Arc<Bitmap>,
}

fn with_ending(paths: &[PathBuf], endings: &[&str]) -> Vec<PathBuf> {
    paths.iter().filter(|path| endings.contains(&file::extension(path).as_str())).cloned().collect()
}

fn name_for(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ")
}

impl SheetChoice {
    pub fn name_for_tile(&self, index: usize) -> String {
        format!("{} {}", name_for(&self.path), index + 1)
    }

    pub fn choose_all(&mut self, count: usize) {
        for index in 0..count {
            let name = self.name_for_tile(index);
            self.chosen.entry(index).or_insert(name);
        }
    }
}

impl Workspace {
    pub(super) fn take_art(&mut self, paths: &[PathBuf], slot: ArtSlot) {
        let mut files = Vec::new();
        for path in paths {
            let inside = (SOURCE.list)(path);
            if inside.is_empty() { files.push(path.clone()) } else { files.extend(inside) }
        }
        let files = with_ending(
            &files,
            &[&PICTURE_ENDINGS[..], &SOUND_ENDINGS, &FONT_ENDINGS, &["json"]].concat(),
        );
        let done = self.bring_in(&files).and_then(|files| self.use_art(&files, slot));
        self.notices.check(Tone::Warning, done);
    }

    fn bring_in(&mut self, files: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        #[cfg(target_arch = "wasm32")]
        self.project.keep_in_browser()?;
        self.project.bring_in(files)
    }

    fn use_art(&mut self, files: &[PathBuf], slot: ArtSlot) -> Result<(), Error> {
        let pictures = with_ending(files, &PICTURE_ENDINGS);
        let sprite = with_ending(files, &["json"]).into_iter().chain(pictures.clone()).next();
        let sound = with_ending(files, &SOUND_ENDINGS).into_iter().next();
        let font = with_ending(files, &FONT_ENDINGS).into_iter().next();
        let is_for_the_map =
            matches!(slot, ArtSlot::Map | ArtSlot::Palette | ArtSlot::Terrain(_) | ArtSlot::Tiles);
        let takes_a_picture =
            matches!(slot, ArtSlot::TitlePicture | ArtSlot::GameIcon | ArtSlot::Icon(_));
        if let (ArtSlot::Sprite(_) | ArtSlot::Shot(..), Some(sprite)) = (slot, sprite) {
            self.set_sprite(&sprite, slot)
        } else if is_for_the_map && !pictures.is_empty() {
            self.add_pictures(&pictures, slot)
        } else if let Some(picture) = pictures.first().filter(|_| takes_a_picture) {
            self.media.shelf.part(picture, None, "")?;
            self.set_file(picture, slot);
            Ok(())
        } else if let Some(sound) = sound.filter(|_| !takes_a_picture && slot != ArtSlot::Font) {
            self.media.shelf.clip(&sound)?;
            self.set_file(&sound, slot);
            Ok(())
        } else if let Some(font) = font {
            decode::font((SOURCE.read)(&font)?)
                .map_err(|cause| Error::new(cause).in_file(&font))?;
            self.set_file(&font, ArtSlot::Font);
            Ok(())
        } else {
            Err(Error::new(NOTHING_OF_USE))
        }
    }

    /// The answer to [`Dialog::Slice`].
    pub fn add_sheet(&mut self, sheet: &SheetChoice) {
        let Ok(whole) = self.media.shelf.part(&sheet.path, None, "") else { return };
        let mut pictures = Vec::new();
        for (index, rect) in sheet.slicing.rects(&whole).enumerate().take(MAX_TILES + 1) {
            let Some(name) = sheet.chosen.get(&index) else { continue };
            let is_whole = rect == [0, 0, whole.width, whole.height];
            let cut = self.new_picture(&sheet.path, (!is_whole).then_some(rect));
            let Some(cut) = self.notices.check(Tone::Warning, cut) else { return };
            pictures.push(NewPicture { name: name.clone(), ..cut });
        }
        self.add_to_map(pictures, sheet.slot);
    }

    /// A picture that cannot be read does not keep the others out.
    fn add_pictures(&mut self, paths: &[PathBuf], slot: ArtSlot) -> Result<(), Error> {
        let mut pictures = Vec::new();
        let mut first_fault = None;
        for path in paths {
            match self.new_picture(path, None) {
                Ok(picture) => pictures.push(picture),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        if let ([path], [whole]) = (paths, &pictures[..]) {
            let slicing = Slicing::guess(&whole.bitmap);
            let count = slicing.rects(&whole.bitmap).take(MAX_TILES).count();
            if count > 1 {
                let mut sheet =
                    SheetChoice { path: path.clone(), slicing, slot, chosen: BTreeMap::new() };
                if count <= FEW_TILES || slot == ArtSlot::Tiles {
                    sheet.choose_all(count);
                }
                self.dialog = Some(Dialog::Slice(sheet));
                return Ok(());
            }
        }
        self.add_to_map(pictures, slot);
        first_fault.map_or(Ok(()), Err)
    }

    fn new_picture(&mut self, path: &Path, rect: Option<[u32; 4]>) -> Result<NewPicture, Error> {
        let picture = Picture { rect, ..Picture::of(&file::name_from(&self.project.path(), path)) };
        Ok(NewPicture {
            name: name_for(path),
            picture,
            bitmap: self.media.shelf.part(path, rect, "")?,
        })
    }

    fn add_to_map(&mut self, pictures: Vec<NewPicture>, slot: ArtSlot) {
        let count = pictures.len();
        if count == 0 {
            return;
        }
        let is_first_ground =
            slot != ArtSlot::Tiles && self.media.library.terrains.iter().all(Vec::is_empty);
        let is_done = self.change(|level, _| {
            if is_first_ground && level.art().tile_size.is_none() {
                fit_level_to(level, &pictures[0].bitmap);
            }
            match slot {
                ArtSlot::Terrain(id) => set_pictures_of(level, id, pictures),
                ArtSlot::Tiles => {
                    add_tiles(level, pictures);
                    Ok(())
                }
                _ => add_terrains(level, pictures),
            }
        });
        if is_done {
            let plural = if count == 1 { "" } else { "s" };
            self.notices.post(
                Tone::Info,
                format!("Added {count} picture{plural}. F2 > Art has the tile size."),
            );
        }
    }

    fn set_sprite(&mut self, path: &Path, slot: ArtSlot) -> Result<(), Error> {
        let mut sprite = OwnSprite::of(&file::name_from(&self.project.rules_path(), path));
        let mut side = PIXEL_ART_SIDE;
        if file::extension(path) != "json" {
            let whole = self.media.shelf.part(path, None, "")?;
            sprite.frame_size = Slicing::guess_frames(&whole);
            side = sprite.frame_size.map_or(whole.width.max(whole.height), |[width, _]| width);
        }
        let library = &self.media.library;
        let is_first = library.sprites.is_empty() && library.all_tiles().next().is_none();
        self.change(|level, rules| {
            if is_first && side <= PIXEL_ART_SIDE {
                level.art_mut().is_pixel_art = true;
            }
            if let Some(own) = sprite_in(rules, slot) {
                *own = Some(sprite);
            }
            Ok(())
        });
        Ok(())
    }

    /// For a slot that is just a file's name. A sound that has no slot of its own becomes the music.
    fn set_file(&mut self, path: &Path, slot: ArtSlot) {
        let name_in_level = file::name_from(&self.project.path(), path);
        let name_in_rules = file::name_from(&self.project.rules_path(), path);
        let is_the_levels = matches!(
            slot,
            ArtSlot::Icon(IconOf::Counter(Owner::Level, _) | IconOf::Ability(Owner::Level, _))
        );
        self.change(|level, rules| {
            match file_name_in(level, rules, slot) {
                Some(own) => *own = if is_the_levels { name_in_level } else { name_in_rules },
                None if matches!(slot, ArtSlot::Icon(_)) => {}
                None => level.art_mut().music = name_in_level,
            }
            Ok(())
        });
    }
}

/// A picture that is much taller than its hexagon stands on a regular one.
fn fit_level_to(level: &mut Level, tile: &Bitmap) {
    level.settings.is_pointy = looks_pointy(tile);
    let [width, regular_height] = TileGrid::regular(tile.width, level.settings.is_pointy).size;
    let is_tall = 10 * tile.height > 11 * regular_height;
    let art = level.art_mut();
    art.tile_size = Some([width, if is_tall { regular_height } else { tile.height.max(2) }]);
    art.is_pixel_art |= tile.width <= PIXEL_ART_SIDE;
}

fn mean_color(bitmap: &Bitmap) -> [u8; 3] {
    bitmap.mean_color().unwrap_or([128; 3])
}

fn set_pictures_of(level: &mut Level, id: TerrainId, new: Vec<NewPicture>) -> Result<(), Refusal> {
    let Some(old) = level.palette.get(id).cloned() else { return Ok(()) };
    let color = mean_color(&new[0].bitmap);
    let pictures = new.into_iter().map(|new| new.picture).collect();
    level.palette.replace(id, Terrain { color, pictures, ..old })?;
    Ok(())
}

fn add_tiles(level: &mut Level, new: Vec<NewPicture>) {
    let art = level.art_mut();
    for NewPicture { picture, .. } in new {
        Arc::make_mut(&mut art.tiles).push(Tile { picture, ..Tile::default() });
    }
    if art.layers.iter().all(|layer| layer.is_ground) {
        art.layers.push(Layer::new("props"));
    }
}

/// Pictures with one name are variants of one terrain. If there is a terrain of that name, they are its own.
fn add_terrains(level: &mut Level, new: Vec<NewPicture>) -> Result<(), Refusal> {
    let mut groups: Vec<Vec<NewPicture>> = Vec::new();
    for picture in new {
        match groups.iter_mut().find(|group| group[0].name == picture.name) {
            Some(group) => group.push(picture),
            None => groups.push(vec![picture]),
        }
    }
    for group in groups {
        let name = &group[0].name;
        let id = match level.terrain_named(&name.to_lowercase()).or(level.terrain_named(name)) {
            Some(id) => id,
            None => level
                .add_terrain(Terrain::new(level.palette.free_name(name), [128; 3]).walkable(3))?,
        };
        set_pictures_of(level, id, group)?;
    }
    Ok(())
}

fn sprite_in(rules: &mut RulesData, slot: ArtSlot) -> Option<&mut Option<OwnSprite>> {
    Some(match slot {
        ArtSlot::Sprite(KindId::Unit(kind)) => &mut rules.kinds.get_mut(kind)?.sprite,
        ArtSlot::Sprite(KindId::Thing(thing)) => &mut rules.things.get_mut(thing)?.sprite,
        ArtSlot::Shot(kind, attack) => {
            &mut rules.kinds.get_mut(kind)?.attacks.get_mut(attack)?.sprite
        }
        _ => return None,
    })
}

fn file_name_in<'a>(
    level: &'a mut Level,
    rules: &'a mut RulesData,
    slot: ArtSlot,
) -> Option<&'a mut String> {
    Some(match slot {
        ArtSlot::Shot(kind, attack) | ArtSlot::AttackSound(kind, attack) => {
            &mut rules.kinds.get_mut(kind)?.attacks.get_mut(attack)?.sound
        }
        ArtSlot::Sprite(KindId::Unit(kind)) | ArtSlot::Hurt(kind) => {
            &mut rules.kinds.get_mut(kind)?.sounds.hurt
        }
        ArtSlot::Die(kind) => &mut rules.kinds.get_mut(kind)?.sounds.die,
        ArtSlot::Alert(kind) => &mut rules.kinds.get_mut(kind)?.sounds.alert,
        ArtSlot::TitlePicture => &mut rules.game.picture,
        ArtSlot::GameIcon => &mut rules.game.icon,
        ArtSlot::Font => &mut rules.game.font,
        ArtSlot::Icon(IconOf::Attack(kind, attack)) => {
            &mut rules.kinds.get_mut(kind)?.attacks.get_mut(attack)?.icon
        }
        ArtSlot::Icon(IconOf::Counter(owner, index)) if owner.exists_in(rules) => {
            &mut owner.counters_mut(level, rules).get_mut(index)?.icon
        }
        ArtSlot::Icon(IconOf::Ability(owner, index)) if owner.exists_in(rules) => {
            &mut owner.abilities_mut(level, rules).get_mut(index)?.icon
        }
        _ => return None,
    })
}
