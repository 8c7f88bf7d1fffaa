//! The colours and sizes that all panels share.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, vec2};

pub const PANEL: Color32 = Color32::from_rgb(0x1c, 0x24, 0x38);
pub const WELL: Color32 = Color32::from_rgb(0x12, 0x18, 0x28);
pub const SHELF: Color32 = Color32::from_rgb(0x22, 0x2c, 0x44);
pub const BUTTON: Color32 = Color32::from_rgb(0x2d, 0x39, 0x55);
pub const CHOSEN: Color32 = Color32::from_rgb(0x35, 0x5c, 0x94);
pub const TEXT: Color32 = Color32::from_rgb(0xe9, 0xed, 0xf5);
pub const FAINT: Color32 = Color32::from_rgb(0xa3, 0xb0, 0xc9);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
/// Of the words that a phrase is built with, as against the names in it.
pub const WORD: Color32 = Color32::from_rgb(0x9c, 0xcb, 0xff);
pub const RED: Color32 = Color32::from_rgb(0xff, 0x80, 0x73);
pub const GREEN: Color32 = Color32::from_rgb(0x6f, 0xdc, 0x8c);

pub fn apply(context: &egui::Context) {
    // Ctrl and + would zoom the panels away from the display's scale.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.5),
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Heading, 19.0),
        ];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.window_margin = Margin::same(12);
        style.spacing.scroll = egui::style::ScrollStyle::thin();

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = WELL;
        visuals.faint_bg_color = WELL;
        visuals.window_shadow = Shadow::NONE;
        visuals.popup_shadow = Shadow::NONE;
        visuals.window_stroke = Stroke::new(1.0, CHOSEN);
        visuals.window_highlight_topmost = false;
        visuals.selection.bg_fill = CHOSEN;
        visuals.selection.stroke = Stroke::new(1.0, GOLD);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = BUTTON;
        let states = [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, BUTTON),
            (&mut widgets.hovered, Color32::from_rgb(0x3d, 0x4d, 0x72)),
            (&mut widgets.active, CHOSEN),
            (&mut widgets.open, BUTTON),
        ];
        for (state, fill) in states {
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.fg_stroke.color = TEXT;
            state.corner_radius = CornerRadius::same(5);
            state.expansion = 0.0;
        }
    });
}

/// The backing of whatever floats over the map.
pub fn card() -> Frame {
    let fill = PANEL.gamma_multiply(0.92);
    Frame::new().fill(fill).corner_radius(8).inner_margin(Margin::symmetric(11, 8))
}
