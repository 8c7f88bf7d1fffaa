//! What each of the HUD's buttons does.

use glam::Vec2;

use crate::hex::Hex;
use crate::host::HeldKeys;
use crate::level::Pace;
use crate::logic::RuleId;
use crate::player::aim::Aim;
use crate::player::device::Device;
use crate::player::explain;
use crate::player::hud::Press;
use crate::player::plan::Planner;
use crate::player::screen::{Question, Screen};
use crate::player::selection::{Armed, is_ready, next_ready, own_units, steered};
use crate::player::state::{Framing, Player, Request};
use crate::player::volume::Volume;
use crate::sim::{AbilityView, Command, UnitId};
use crate::view::Minimap;

impl Player {
    /// As a key does: if the button is there, it acts or says why it is grey.
    pub(super) fn press(&mut self, press: Press, keys: &HeldKeys) {
        match self.hud.zone_of(press).cloned() {
            Some(zone) if zone.why_not.is_some() => self.linger_on(&zone),
            Some(_) => self.act_on(press, keys),
            None => {}
        }
    }

    pub(super) fn act_on(&mut self, press: Press, keys: &HeldKeys) {
        match press {
            Press::Play if self.screen == Some(Screen::Title) && self.front_end.has_progress => {
                self.ask(Question::NewGame);
            }
            Press::Play => self.show(None),
            Press::Continue => self.requests.push(Request::Continue),
            Press::Pause => self.show(Some(Screen::Paused)),
            Press::Restart if self.has_something_to_lose() => self.ask(Question::RestartLevel),
            Press::Restart => self.restart(),
            Press::NewGame if self.front_end.has_progress => self.ask(Question::NewGame),
            Press::NewGame => self.requests.push(Request::NewGame),
            Press::NextLevel => self.ask_for_next_level(),
            Press::SaveReplay => self.requests.push(Request::SaveReplay),
            Press::ShowLevels => self.show(Some(Screen::Levels)),
            Press::ShowCredits => self.show(Some(Screen::Credits)),
            Press::ChooseLevel(index) if self.front_end.has_progress_in_level => {
                self.ask(Question::ChooseLevel(index));
            }
            Press::ChooseLevel(index) => self.requests.push(Request::ChooseLevel(index)),
            Press::NextPage => self.pages.screen += 1,
            Press::Confirm => self.confirm(),
            Press::Back => self.go_back(),
            Press::Mute => {
                self.wanted_volume =
                    Some(Volume { is_muted: !self.volume.is_muted, ..self.volume });
            }
            Press::Louder(steps) => self.wanted_volume = Some(self.volume.changed(steps)),

            Press::NextSpeech => self.read_on(),
            Press::NextRemark => drop(self.play.dialogue.remarks.go_on(self.hud.remark_pages)),
            Press::Choose(rule) => self.choose(rule),
            Press::Disarm => self.selection.armed = None,
            // It needs the place that was pressed, so `look_on_minimap` has done it.
            Press::Minimap => {}

            Press::Ability(rule) => self.use_ability(self.selection.first(), rule),
            Press::TeamAbility(rule) => self.use_ability(None, rule),
            Press::Dodge => self.dodge_away(keys),
            Press::Touch => self.arm(Armed::Touch),
            Press::Buy(index) => {
                let ware = self.play.sim().for_sale(self.play.viewer).nth(index);
                if let Some(name) = ware.map(|(kind, _)| kind.name.clone()) {
                    self.arm(Armed::Building(name));
                }
            }
            Press::MoreOfUnit => self.pages.unit += 1,
            Press::MoreOfTeam => self.pages.team += 1,
            Press::Everyone => {
                let units = own_units(self.play.sim(), self.play.viewer).map(|unit| unit.id());
                self.select(units.collect());
            }

            Press::TakeBack => self.take_back(),
            Press::NextUnit => self.select_next_unit(),
            Press::Threats => self.foresight.shows_threats = !self.foresight.shows_threats,
            Press::EndTurn if self.is_turn_untouched() => self.ask(Question::EndTurn),
            Press::EndTurn => self.give_turn_away(Command::EndTurn),
            Press::Delegate if self.is_turn_untouched() => self.ask(Question::Delegate),
            Press::Delegate => self.give_turn_away(Command::Delegate),
            Press::SkipTurn => self.is_skipping = true,
        }
        if self.device == Device::Finger {
            self.pointer.leave_map();
        }
    }

    /// A designer restarts all the time, and loses nothing by it.
    fn has_something_to_lose(&self) -> bool {
        let is_in_doubt = self.play.sim().outcome().is_none() || self.play.sim().can_take_back();
        let is_won = self.play.sim().exit().is_some();
        self.framing == Framing::Alone && self.chapter.has_been_played && (is_in_doubt || is_won)
    }

    fn is_turn_untouched(&self) -> bool {
        let sim = self.play.sim();
        let has_acted = |unit: &crate::sim::UnitView<'_>| {
            let is_in_this_turn = sim.solo_unit().is_none_or(|solo| solo == unit.id());
            is_in_this_turn
                && (!unit.has_turn || unit.move_points < sim.full_move_points(unit.id()))
        };
        sim.pace() == Pace::Turns
            && self.play.takes_orders()
            && self.chapter.orders_in_turn == 0
            && own_units(sim, self.play.viewer).any(|unit| is_ready(&unit))
            && !own_units(sim, self.play.viewer).any(|unit| has_acted(&unit))
    }

    fn ask(&mut self, question: Question) {
        let behind = self.screen.take().map(Box::new);
        self.show(Some(Screen::Asking(question, behind)));
    }

    fn confirm(&mut self) {
        let Some(Screen::Asking(question, behind)) = self.screen.clone() else { return };
        self.show(behind.map(|screen| *screen));
        match question {
            Question::RestartLevel => self.restart(),
            Question::NewGame => self.requests.push(Request::NewGame),
            Question::ChooseLevel(index) => self.requests.push(Request::ChooseLevel(index)),
            Question::EndTurn => self.give_turn_away(Command::EndTurn),
            Question::Delegate => self.give_turn_away(Command::Delegate),
            Question::FriendlyFire(command, _) => drop(self.order(command, None)),
        }
    }

    fn go_back(&mut self) {
        let sim = self.play.sim();
        let screen = match self.screen.clone() {
            Some(Screen::Asking(_, behind)) => behind.map(|screen| *screen),
            _ if sim.outcome().is_some() => None,
            _ if self.chapter.seconds == 0.0 => Some(Screen::Title),
            _ => Some(Screen::Paused),
        };
        self.show(screen);
    }

    fn read_on(&mut self) {
        let tick = self.play.sim().ticks();
        let dialogue = &mut self.play.dialogue;
        if let Some(line) = dialogue.speeches.go_on(self.hud.speech_pages) {
            dialogue.last_speech = Some((line, tick));
        }
    }

    fn arm(&mut self, armed: Armed) {
        self.selection.toggle(armed);
        self.pointer.leave_map();
        self.pointer.focus = None;
        self.look_ahead();
        let middle = self.camera.cell_at(self.hud.free.center());
        let from = self.selected_cell().unwrap_or(middle);
        let aims = self.foresight.options.aims.keys().copied();
        let Some(nearest) = aims.min_by_key(|cell| (cell.distance(from), *cell)) else { return };
        self.director.show(&self.camera, nearest.center());
        if self.device == Device::Gamepad {
            self.put_cursor_on(nearest);
        }
    }

    pub(super) fn selected_cell(&self) -> Option<Hex> {
        Some(self.play.sim().unit(self.selection.first()?)?.cell())
    }

    fn choose(&mut self, rule: RuleId) {
        let Some(option) = view_of(&self.foresight.options.offer, rule) else { return };
        if option.needs_target {
            self.arm(Armed::Choice { rule, name: option.name });
        } else {
            self.order(Command::Choose { name: option.name, target: None }, None);
        }
        self.pages.screen = 0;
    }

    /// `unit` is `None` for one of the team's own.
    fn use_ability(&mut self, unit: Option<UnitId>, rule: RuleId) {
        let options = &self.foresight.options;
        let views = if unit.is_some() { &options.abilities } else { &options.team_abilities };
        let Some(ability) = view_of(views, rule) else { return };
        let is_steered = unit.is_some() && unit == steered(self.play.sim());
        if let Some(slot) = ability.attack_slot.filter(|_| is_steered) {
            self.attack_by_button(slot);
        } else if ability.needs_target {
            self.arm(Armed::Ability { unit, rule, name: ability.name });
        } else {
            self.use_at_once(Command::Use { unit, name: ability.name, target: None, from: None });
        }
    }

    fn attack_by_button(&mut self, slot: usize) {
        let hero = self.play.sim().hero();
        let is_for_allies = hero.data.attacks.get(slot).is_some_and(|attack| attack.hits_allies);
        let is_mouse_on_map = self.device == Device::Mouse && self.pointed_cell().is_some();
        let aim = if is_mouse_on_map {
            self.aim_at_mouse()
        } else {
            self.aim_at_nearest_foe().filter(|_| !is_for_allies).unwrap_or(hero.pose(1.0).angle)
        };
        self.attack(slot as u8, aim);
    }

    fn dodge_away(&mut self, keys: &HeldKeys) {
        let hero = self.play.sim().hero();
        let foe = self.aim_at_nearest_foe().filter(|_| !hero.is_active());
        let aim = match foe {
            _ if self.device == Device::Mouse && self.pointed_cell().is_some() => {
                self.aim_at_mouse()
            }
            Some(toward_foe) => toward_foe + std::f64::consts::PI,
            None => hero.pose(1.0).angle,
        };
        self.dodge(keys, aim);
    }

    /// An action with no target has no preview, so one that would hurt the player's own side asks first.
    fn use_at_once(&mut self, command: Command) {
        let sight = self.play.sight();
        let planner =
            Planner { sight, selection: &self.selection, options: &self.foresight.options };
        let cell = self.selected_cell().unwrap_or(self.camera.cell_at(self.hud.free.center()));
        let plan = planner.try_out(Aim::Armed(cell), command.clone());
        self.selection.armed = None;
        match explain::friendly_fire(sight, &plan).filter(|_| sight.sim.turn().is_some()) {
            Some(warning) => self.ask(Question::FriendlyFire(command, warning)),
            None => drop(self.order(command, None)),
        }
    }

    fn take_back(&mut self) {
        let mover = self.play.sim().last_mover();
        if let Err(refusal) = self.play.take_back() {
            self.show_refusal(&refusal, None);
            return;
        }
        self.chapter.orders_in_turn = self.chapter.orders_in_turn.saturating_sub(1);
        self.select(mover.map_or(self.selection.units.clone(), |id| vec![id]));
    }

    pub(super) fn select_next_unit(&mut self) {
        let sim = self.play.sim();
        let after = self.selection.first();
        let next = match sim.turn() {
            Some(_) => next_ready(sim, self.play.viewer, after),
            None => {
                let ids = own_units(sim, self.play.viewer).map(|unit| unit.id());
                ids.min_by_key(|&id| (Some(id) <= after, id))
            }
        };
        self.select(Vec::from_iter(next));
        if let Some(cell) = self.selected_cell() {
            self.director.show(&self.camera, cell.center());
            if self.device == Device::Gamepad && !self.does_stick_steer() {
                self.put_cursor_on(cell);
            }
        }
    }

    fn give_turn_away(&mut self, command: Command) {
        if self.play.takes_orders() && self.order(command, None) {
            self.selection.armed = None;
            if self.play.sim().pace() == Pace::Turns {
                self.select(Vec::new());
            }
        }
    }

    /// `at` is a point of the window, on the minimap.
    pub(super) fn look_on_minimap(&mut self, at: Vec2) {
        let Some(zone) = self.hud.zone_of(Press::Minimap) else { return };
        let picture = zone.rect.shrunk(4.0);
        let map = Minimap::camera_for(&Minimap::known_level(self.play.sight()), picture.size);
        let point = map.to_world(picture.nearest_to(at) - picture.corner);
        self.director.jump_to(&mut self.camera, point);
    }
}

fn view_of(views: &[AbilityView], rule: RuleId) -> Option<AbilityView> {
    views.iter().find(|view| view.rule == rule).cloned()
}
