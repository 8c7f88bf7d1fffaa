//! One save stores everything that is unsaved, or nothing.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::document::Project;
use super::files::{LevelFile, Tracked};
use super::links::rename_links;
use crate::editor::{GameDraft, LevelId};
use crate::formats::moving::{moved_rules, moved_with_others};
use crate::formats::{self, Error, file};
use crate::host::platform::{self, SOURCE};
use crate::rules::Rules;
use crate::trigger::names;

#[derive(Debug, PartialEq)]
pub(crate) enum SaveError {
    /// The file holds something that did not come from this window.
    WouldOverwrite(PathBuf),
    Failed(Error),
}

fn failure(path: &Path, cause: impl ToString) -> SaveError {
    SaveError::Failed(Error::new(cause.to_string()).in_file(path))
}

/// The game as it will be once it is saved.
struct Plan {
    folder: PathBuf,
    /// Whether it goes to another folder, or gets its first.
    is_moving: bool,
    /// The level that the user has given another name or place.
    saved_as: Option<LevelId>,
    game: GameDraft,
    rules: Rules,
    /// `None` for the built-in rules.
    rules_path: Option<PathBuf>,
}

struct LevelToWrite {
    id: LevelId,
    path: PathBuf,
    rules_name: Option<String>,
    text: String,
}

/// One spelling for each place, for comparing.
fn absolute(path: &Path) -> PathBuf {
    file::tidy(&std::path::absolute(path.join(".")).unwrap_or_else(|_| path.to_owned()))
}

impl Project {
    /// The level whose name the user is asked for: an imported map, or else the first.
    fn main_id(&self) -> LevelId {
        let mut levels = self.editor.levels();
        if let Some((id, ..)) =
            levels.find(|(_, name, _)| file::extension(Path::new(name)) != "toml")
        {
            return id;
        }
        let first = self.first_id();
        let in_folder = self.editor.levels().find(|(_, name, _)| !name.contains('/'));
        match in_folder {
            Some((id, ..)) if self.name_of(first).contains('/') => id,
            _ => first,
        }
    }

    /// What to offer as the name to save under.
    pub fn save_suggestion(&self) -> PathBuf {
        self.path_of(self.name_of(self.main_id())).with_extension("toml")
    }

    /// The path to give `save` so that everything stays where it is. `None` if the user has to be asked.
    pub fn own_file(&self) -> Option<PathBuf> {
        let path = self.path_of(self.name_of(self.main_id()));
        (self.folder.is_some() && file::extension(&path) == "toml").then_some(path)
    }

    /// Saves the first level as `path` and the others beside it, and the rules as `rules_path` or else
    /// in their own file. Rules that have none get one. Returns the files that were written.
    pub fn save(
        &mut self,
        path: &Path,
        rules_path: Option<&Path>,
        may_overwrite: bool,
    ) -> Result<Vec<PathBuf>, SaveError> {
        if file::extension(path) != "toml" {
            return Err(failure(
                path,
                "a level's name must end in .toml; Export writes other formats",
            ));
        }
        self.editor.settle();
        let plan = self.plan(path, rules_path)?;
        let levels = self.levels_to_write(&plan);
        let rules_text = self.rules_file.text_for(&plan.rules);
        let writes_rules = plan.rules_path != self.rules_file.tracked.path
            || self.are_rules_unsaved()
            || self.rules_file.differs_from(&plan.rules);

        let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        for level in &levels {
            files.push((level.path.clone(), level.text.clone().into_bytes()));
        }
        if let Some(path) = plan.rules_path.as_ref().filter(|_| writes_rules) {
            files.push((path.clone(), rules_text.clone().into_bytes()));
        }
        // Whoever picks a name has been asked about replacing that file.
        let picked = [plan.saved_as.map(|_| path), rules_path];
        let picked: Vec<PathBuf> = picked.into_iter().flatten().map(absolute).collect();
        self.guard_other_work(&files, &picked, &plan, may_overwrite)?;
        platform::write_and_remove(&files, &self.files_to_remove(&plan))
            .map_err(SaveError::Failed)?;

        if let Some(path) = plan.rules_path.as_ref().filter(|_| writes_rules) {
            self.rules_file.tracked = Tracked::at(path);
            self.rules_file.text = rules_text;
            self.rules_file.saved = plan.rules.clone();
        }
        self.become_saved(plan, levels);
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    fn plan(&self, path: &Path, chosen_rules: Option<&Path>) -> Result<Plan, SaveError> {
        let new_folder = file::tidy(&file::beside(path, "."));
        let own_folder = self.folder.clone().filter(|own| absolute(own) == absolute(&new_folder));
        let is_moving = own_folder.is_none();
        let folder = own_folder.unwrap_or(new_folder);
        let mut game = self.editor.game_draft();
        if is_moving {
            self.move_levels(&mut game, &folder)?;
        }

        let main = self.main_id();
        let old_name = self.name_of(main);
        let new_name = file::name_of(path);
        if new_name != old_name {
            rename_links(&mut game, old_name, &new_name);
            if let Some(entry) = game.level_mut(main) {
                entry.name.clone_from(&new_name);
            }
        }
        let rules_path = chosen_rules
            .map(Path::to_owned)
            .or_else(|| self.place_for_rules(path, &folder, is_moving));
        if let Some(path) = rules_path.as_ref().filter(|path| **path != self.rules_path())
            && !game.rules.game.first.is_empty()
        {
            let first_id = self.first_id();
            let first = game.level_mut(first_id).map(|entry| folder.join(&entry.name));
            game.rules.game.first = file::name_from(path, &first.unwrap_or_default());
        }

        let mut taken = FxHashSet::default();
        let paths =
            game.levels.iter().map(|entry| folder.join(&entry.name)).chain(rules_path.clone());
        for other in paths {
            if !taken.insert(absolute(&other)) {
                return Err(failure(&other, "another of the game's files has that name"));
            }
        }
        let mut rules = self.rules().clone();
        if game.rules != *rules.data() {
            rules = Rules::new(game.rules.clone()).map_err(|fault| failure(path, fault.message))?;
        }
        if let Some(new_path) = &rules_path {
            rules = moved_rules(&rules, &self.rules_path(), new_path);
        }
        let saved_as = (is_moving || new_name != old_name).then_some(main);
        Ok(Plan { folder, is_moving, saved_as, game, rules, rules_path })
    }

    /// Art stays where it is, so each level has to name it from the new folder.
    fn move_levels(&self, game: &mut GameDraft, folder: &Path) -> Result<(), SaveError> {
        let own_paths: FxHashSet<PathBuf> =
            game.levels.iter().map(|it| self.path_of(&it.name)).collect();
        let moves_too = |path: &Path| own_paths.contains(&file::tidy(path));
        for entry in &mut game.levels {
            let old = self.path_of(&entry.name);
            if entry.name.contains('/') {
                return Err(failure(
                    &old,
                    "this game is in several folders, so copy those to move it",
                ));
            }
            entry.level =
                moved_with_others(&entry.level, &old, &folder.join(&entry.name), &moves_too);
        }
        Ok(())
    }

    /// A game of several levels takes its rules along. A lone level goes on sharing them.
    fn place_for_rules(
        &self,
        level_path: &Path,
        folder: &Path,
        is_moving: bool,
    ) -> Option<PathBuf> {
        let is_lone = self.level_count() == 1;
        if let Some(own) = &self.rules_file.tracked.path {
            let is_taken_along = is_moving && !is_lone && !self.rules_file.is_pinned;
            return Some(if is_taken_along {
                folder.join(file::name_of(own))
            } else {
                own.clone()
            });
        }
        if let Some(name) = &self.rules_file.planned_name {
            return Some(folder.join(name));
        }
        if !self.has_own_rules() {
            return None;
        }
        if !is_lone && !SOURCE.has(&folder.join("rules.toml")) {
            return Some(folder.join("rules.toml"));
        }
        let named = |suffix: &str| {
            folder.join(file::name_of(level_path)).with_extension(format!("{suffix}.toml"))
        };
        Some(named(&names::unused("rules", |suffix| SOURCE.has(&named(suffix)))))
    }

    fn levels_to_write(&self, plan: &Plan) -> Vec<LevelToWrite> {
        let have_rules_moved = plan.rules_path != self.rules_file.tracked.path;
        let no_file = LevelFile::default();
        let mut levels = Vec::new();
        for entry in &plan.game.levels {
            let path = file::tidy(&plan.folder.join(&entry.name));
            let own = self.files.get(&entry.id).unwrap_or(&no_file);
            let is_there =
                own.tracked.path.as_ref() == Some(&path) && own.tracked.version.is_some();
            if is_there
                && !have_rules_moved
                && !self.differs_from_its_file(entry.id, &entry.name, &entry.level)
            {
                continue;
            }
            // With `--rules`, a level that names others goes on naming those.
            let named =
                own.rules_name.as_ref().map(|name| file::beside(&self.path_of(&entry.name), name));
            let keeps_own = self.rules_file.is_pinned && !have_rules_moved;
            let rules_path = named.filter(|_| keeps_own).or(plan.rules_path.clone());
            let is_still_right = |name: &String| {
                rules_path.as_deref().map(absolute) == Some(absolute(&file::beside(&path, name)))
            };
            let own_name = own.rules_name.clone().filter(is_still_right);
            let rules_name = own_name.or(rules_path.map(|rules| file::name_from(&path, &rules)));

            let mut level = entry.level.clone();
            level.settings.rules_file.clone_from(&rules_name);
            let text = own.comments.clone() + &formats::level_to_toml(&level);
            levels.push(LevelToWrite { id: entry.id, path, rules_name, text });
        }
        levels
    }

    fn guard_other_work(
        &mut self,
        files: &[(PathBuf, Vec<u8>)],
        picked: &[PathBuf],
        plan: &Plan,
        may_overwrite: bool,
    ) -> Result<(), SaveError> {
        let mut safe = FxHashSet::default();
        let mut changed_by_others = FxHashSet::default();
        let level_files = self.files.values_mut().map(|file| &mut file.tracked);
        for tracked in level_files.chain([&mut self.rules_file.tracked]) {
            let paths = if tracked.holds_other_work() { &mut changed_by_others } else { &mut safe };
            paths.extend(tracked.path.as_deref().map(absolute));
        }
        for (path, bytes) in files {
            let place = absolute(path);
            let is_picked = picked.contains(&place) && !changed_by_others.contains(&place);
            if is_picked
                || safe.contains(&place)
                || !SOURCE.has(path)
                || (SOURCE.read)(path).as_ref() == Ok(bytes)
            {
                continue;
            }
            if plan.is_moving && !changed_by_others.contains(&place) {
                let cause = "this game needs that name too, so nothing was saved: give it a folder of its own";
                return Err(failure(path, cause));
            }
            if !may_overwrite {
                return Err(SaveError::WouldOverwrite(path.clone()));
            }
        }
        Ok(())
    }

    /// The old files of levels that have been renamed or deleted. Save As leaves its old files, and so is
    /// one left that another program has changed.
    fn files_to_remove(&self, plan: &Plan) -> Vec<PathBuf> {
        if plan.is_moving {
            return Vec::new();
        }
        // In lower case, since on Windows and on a Mac `Cave.toml` has just replaced `cave.toml`.
        let key = |path: &Path| file::tidy(path).to_string_lossy().to_lowercase();
        let paths = plan.game.levels.iter().map(|entry| plan.folder.join(&entry.name));
        let kept: FxHashSet<String> =
            paths.chain(plan.rules_path.clone()).map(|path| key(&path)).collect();
        let mut removed = Vec::new();
        for (id, own) in &self.files {
            let Some(path) = &own.tracked.path else { continue };
            let is_ours =
                file::extension(path) == "toml" && (SOURCE.version)(path) == own.tracked.version;
            if is_ours && plan.saved_as != Some(*id) && !kept.contains(&key(path)) {
                removed.push(path.clone());
            }
        }
        removed
    }

    fn become_saved(&mut self, plan: Plan, written: Vec<LevelToWrite>) {
        let Plan { folder, saved_as, mut game, rules, .. } = plan;
        let ids: FxHashSet<LevelId> = game.levels.iter().map(|entry| entry.id).collect();
        for (_, deleted) in self.files.iter_mut().filter(|(id, _)| !ids.contains(id)) {
            deleted.name = None;
            deleted.tracked = Tracked::default();
        }
        for LevelToWrite { id, path, rules_name, .. } in written {
            let Some(entry) = game.level_mut(id) else { continue };
            let own = self.files.entry(id).or_default();
            *own = LevelFile::holding(
                &entry.name,
                &mut entry.level,
                own.comments.clone(),
                Tracked::at(&path),
            );
            own.rules_name = rules_name;
            if saved_as == Some(id) {
                self.editor.rename_for_good(id, &entry.name);
            }
        }
        self.folder = Some(folder);
        if saved_as.is_some() || !rules.is_clone_of(self.rules()) {
            // Only the names of files differ, so this is not refused.
            let _ = self.editor.change_game(|own| {
                own.levels = game.levels;
                own.rules = rules.data().clone();
                Ok(())
            });
        }
    }
}
