//! A list of triggers or actions as cards. One is open for changes, and the rest show their text.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Sense, TextFormat, Ui};

use super::typing::Typing;
use crate::studio::panels::theme;
use crate::studio::panels::widgets::small_button;
use crate::trigger::Sentence;

/// How many are shown at a time.
const PAGE: usize = 50;

#[derive(Default)]
pub struct Cards {
    pub open: Option<usize>,
    pub typing: Typing,
    page: usize,
}

#[derive(Clone, Copy)]
pub enum Rearrangement {
    Remove,
    Copy,
    Raise,
}

impl Cards {
    pub fn open(&mut self, index: usize) {
        self.open = Some(index);
        self.typing = Typing::default();
    }

    /// The places of the cards to show, under buttons for the other pages if there are any.
    pub fn page(&mut self, ui: &mut Ui, count: usize) -> std::ops::Range<usize> {
        let last_page = count.saturating_sub(1) / PAGE;
        self.page = self.open.map_or(self.page, |open| open / PAGE).min(last_page);
        if last_page > 0 {
            ui.horizontal_wrapped(|ui| {
                for page in 0..=last_page {
                    if ui
                        .selectable_label(self.page == page, format!("{}…", page * PAGE + 1))
                        .clicked()
                    {
                        self.page = page;
                        self.open = None;
                    }
                }
            });
        }
        self.page * PAGE..count.min((self.page + 1) * PAGE)
    }

    /// `contents` is told whether the card is the open one. A click on another opens that.
    pub fn card(
        &mut self,
        ui: &mut Ui,
        index: usize,
        contents: impl FnOnce(&mut Ui, &mut Self, bool),
    ) {
        let is_open = self.open == Some(index);
        let card = theme::card().fill(theme::SHELF).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            contents(ui, self, is_open);
        });
        if !is_open
            && card
                .response
                .interact(Sense::CLICK)
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
        {
            self.open(index);
        }
    }

    pub fn rearrange<T: Clone>(&mut self, how: Rearrangement, list: &mut Vec<T>, index: usize) {
        self.typing = Typing::default();
        match how {
            Rearrangement::Remove => {
                list.remove(index);
                self.open = None;
            }
            Rearrangement::Copy => {
                list.insert(index, list[index].clone());
                self.open = Some(index + 1);
            }
            Rearrangement::Raise => {
                list.swap(index - 1, index);
                self.open = Some(index - 1);
            }
        }
    }
}

/// The buttons at the right end of a row of the open card.
pub fn rearranging_buttons(ui: &mut Ui, index: usize) -> Option<Rearrangement> {
    let mut clicked = None;
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if small_button(ui, "🗑", "Remove it") {
            clicked = Some(Rearrangement::Remove);
        }
        if small_button(ui, "🗐", "Make a copy") {
            clicked = Some(Rearrangement::Copy);
        }
        if index > 0 && small_button(ui, "⏶", "Put it before the one above") {
            clicked = Some(Rearrangement::Raise);
        }
    });
    clicked
}

/// The text of a card that is not open.
#[derive(Default)]
pub struct Summary(pub LayoutJob);

impl Summary {
    pub fn line(&mut self, key: &str, text: &str, color: Color32) {
        let format = |color: Color32| TextFormat::simple(FontId::proportional(13.5), color);
        let newline = if self.0.is_empty() { "" } else { "\n" };
        let space = if key.is_empty() { "" } else { " " };
        self.0.append(&format!("{newline}{key}{space}"), 0.0, format(theme::GOLD));
        self.0.append(text, 0.0, format(color));
    }

    pub fn sentences(&mut self, key: &str, sentences: &[Sentence]) {
        for sentence in sentences {
            self.line(key, &sentence.to_string(), theme::TEXT);
        }
    }
}
