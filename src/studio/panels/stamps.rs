//! The kinds of unit and thing, to choose what to place.

use egui::{Align2, Rect, Ui, vec2};

use super::widgets::{section, text, tile};
use super::{icons, theme};
use crate::editor::{Stamp, Tool, Toolbox};
use crate::hex::Direction;
use crate::level::{PLAYER, Thing, Unit};
use crate::rules::{KindId, Rules};
use crate::trigger::names;

/// With more kinds than this, there is a box to search them.
const FEW: usize = 24;

pub fn show(ui: &mut Ui, rules: &Rules, toolbox: &mut Toolbox) {
    let mut sought: String = ui.data(|it| it.get_temp(ui.id().with("kinds"))).unwrap_or_default();
    if rules.kinds().len() + rules.things().len() > FEW {
        ui.add(egui::TextEdit::singleline(&mut sought).hint_text("Search"));
        ui.data_mut(|it| it.insert_temp(ui.id().with("kinds"), sought.clone()));
    } else {
        sought.clear();
    }
    ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
    egui::ScrollArea::vertical().id_salt("stamps").show(ui, |ui| {
        let units = Vec::from_iter((0..rules.kinds().len()).map(KindId::Unit));
        for (title, kinds) in
            [("Units", units), ("Things", (0..rules.things().len()).map(KindId::Thing).collect())]
        {
            section(ui, title);
            let is_sought = |kind: &KindId| {
                names::key(rules.data().name_of(*kind)).contains(&names::key(&sought))
            };
            let kinds = Vec::from_iter(kinds.into_iter().filter(is_sought));
            let is_chosen =
                |kind: KindId| names::same(rules.data().name_of(kind), toolbox.stamp.kind());
            if let Some(kind) = gallery(ui, rules, &kinds, is_chosen) {
                toolbox.stamp = stamp_of(rules, kind, &toolbox.stamp);
                toolbox.choose(Tool::Piece);
            }
        }
    });
}

/// Portraits with their names. Returns the one that was clicked.
pub fn gallery(
    ui: &mut Ui,
    rules: &Rules,
    kinds: &[KindId],
    is_chosen: impl Fn(KindId) -> bool,
) -> Option<KindId> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        for &kind in kinds {
            let response = tile(ui, vec2(43.0, 48.0), is_chosen(kind), theme::PANEL);
            let name = rules.data().name_of(kind);
            super::art_fields::offer(
                ui,
                response.rect,
                crate::studio::dialog::ArtSlot::Sprite(kind),
            );
            if ui.is_rect_visible(response.rect) {
                let painter = ui.painter_at(response.rect);
                let top = response.rect.center_top();
                icons::portrait(
                    &painter,
                    Rect::from_center_size(top + vec2(0.0, 18.0), vec2(35.0, 35.0)),
                    rules,
                    kind,
                );
                text(
                    &painter,
                    top + vec2(0.0, 35.0),
                    Align2::CENTER_TOP,
                    crate::view::text::cut_to(name, 10.0, 45.0),
                    10.0,
                    theme::TEXT,
                );
            }
            if response.on_hover_text(name).clicked() {
                clicked = Some(kind);
            }
        }
    });
    clicked
}

/// A unit keeps the facing and the team of the last one, but the hero starts as the player's.
fn stamp_of(rules: &Rules, kind: KindId, last: &Stamp) -> Stamp {
    let name = rules.data().name_of(kind);
    match (kind, last) {
        (KindId::Thing(_), _) => Stamp::Thing(Thing::new(name)),
        (_, Stamp::Unit(last)) if rules.usual_team(name) != PLAYER => {
            Stamp::Unit(Unit { kind: name.into(), ..last.clone() })
        }
        _ => Stamp::Unit(Unit::new(name, Direction::S)),
    }
}
