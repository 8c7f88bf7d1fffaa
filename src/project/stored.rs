//! The autosave in a browser: the open project in local storage, where the next visit finds it.

use super::open::Project;
use super::snapshot::{Kept, Snapshot};
use crate::formats::Error;
use crate::host::platform::{self, Store};

const KEY: &str = "work";
const EVERY_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Autosave {
    /// Why the work is not being kept. It is tried again until it can be.
    pub fault: Option<String>,
    store: Store,
    /// What this page last read or wrote there. Anything else is another tab's.
    known: Option<String>,
    is_offering: bool,
    kept: Kept,
    due: f64,
    /// Until then, a visit stores no work, so the next one gets the page's newest level.
    has_been_edited: bool,
}

impl Autosave {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), is_offering: true, ..Self::default() }
    }

    fn stored(&self) -> Option<Snapshot> {
        serde_json::from_str(&self.store.load(KEY)?).ok()
    }

    /// The name of work that an earlier visit or another tab has stored.
    pub fn on_offer(&self) -> Option<String> {
        self.is_offering.then(|| self.stored())?.map(|snapshot| snapshot.name())
    }

    pub fn recover(&mut self) -> Option<Result<Project, Error>> {
        let project = self.stored().map(|snapshot| snapshot.restore());
        self.known = self.store.load(KEY);
        self.is_offering = false;
        self.has_been_edited = project.is_some();
        project
    }

    pub fn discard_offer(&mut self) {
        self.store.keep(KEY, None);
        self.known = None;
        self.is_offering = false;
        self.kept = Kept::default();
    }

    pub fn serve(&mut self, project: &Project, now: f64) {
        self.has_been_edited |= project.is_unsaved() || project.level_file.path.is_some();
        if now >= self.due
            && self.has_been_edited
            && let Some(snapshot) = self.kept.take_if_changed(project)
        {
            self.due = now + EVERY_SECONDS;
            let text = snapshot.into_json();
            let stored = self.store.load(KEY);
            self.is_offering = stored.is_some() && stored != self.known;
            self.fault = if self.is_offering {
                Some("Another tab has stored its work, so this tab's is not being kept.".into())
            } else if self.store.keep(KEY, Some(&text)) {
                self.known = Some(text);
                None
            } else {
                Some("This browser is not keeping the level. Save it with Ctrl+S.".into())
            };
            if self.fault.is_some() {
                self.kept = Kept::default();
            }
        }
        let is_at_risk =
            project.is_unsaved() && (self.fault.is_some() || !self.kept.holds(project));
        platform::announce("at-risk", if is_at_risk { "yes" } else { "" });
    }

    /// A page is never closed from inside.
    pub fn clear(&mut self) {}
}
