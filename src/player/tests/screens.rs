//! Every template, played by a seeded stranger on a phone and on a desktop.

use super::*;

const SIZES: [Vec2; 3] =
    [Vec2::new(360.0, 640.0), Vec2::new(844.0, 390.0), Vec2::new(1280.0, 720.0)];
const TURN_BUTTONS: [Press; 6] = [
    Press::EndTurn,
    Press::NextUnit,
    Press::TakeBack,
    Press::Threats,
    Press::Delegate,
    Press::Pause,
];

/// Where a stranger taps next. They answer yes to a question about a turn, and never set out to erase anything.
fn next_tap(table: &Table, rng: &mut fastrand::Rng) -> Vec2 {
    let hud = &table.player().hud;
    let erases =
        |press: Press| matches!(press, Press::Restart | Press::NewGame | Press::ChooseLevel(_));
    let buttons =
        Vec::from_iter(hud.zones.iter().filter(|it| it.live_press().is_some_and(|it| !erases(it))));
    let is_covered = table.player().screen.is_some() || table.sim().outcome().is_some();
    if let Some(main) =
        hud.main.filter(|&main| (is_covered || main == Press::NextSpeech) && hud.offers(main))
    {
        return table.place_of(main);
    }
    match rng.u8(0..10) {
        0 | 1 if hud.offers(Press::EndTurn) => table.place_of(Press::EndTurn),
        0..4 if !buttons.is_empty() => {
            buttons[rng.u32(..buttons.len() as u32) as usize].rect.center()
        }
        _ => hud.free.corner + hud.free.size * Vec2::new(rng.f32(), rng.f32()),
    }
}

#[track_caller]
fn assert_hud_is_tidy(table: &Table, size: Vec2, place: &str) {
    let hud = &table.player().hud;
    let fits = |rect: Rect| rect.corner.min_element() >= -0.5 && rect.end().cmple(size + 0.5).all();
    for (line, rect) in hud.texts() {
        assert!(fits(rect) && rect.size.y >= 11.0, "{place}: {line:?} at {rect:?}");
        assert!(
            !["hexisle", "Explore", "cost ", "-1"].iter().any(|it| line.starts_with(it)),
            "{place}: {line:?}"
        );
    }
    let holds = |outer: Rect, inner: Rect| {
        outer.corner.cmple(inner.corner + 0.5).all() && outer.end().cmpge(inner.end() - 0.5).all()
    };
    for (index, zone) in hud.zones.iter().enumerate() {
        assert!(fits(zone.rect), "{place}: {zone:?}");
        assert!(zone.press.is_none() || zone.rect.size.min_element() >= 44.0, "{place}: {zone:?}");
        // A button may lie on its own card, and nothing else may touch.
        for under in &hud.zones[..index] {
            assert!(
                !under.rect.overlaps(zone.rect) || holds(under.rect, zone.rect),
                "{place}: {under:?} and {zone:?}"
            );
        }
    }
}

#[test]
fn the_hud_is_tidy_its_buttons_stay_put_and_each_turn_starts_with_a_unit_in_view() {
    for (seed, (template, size)) in
        (0..).zip(Template::all().flat_map(|it| SIZES.map(|size| (it, size))))
    {
        let place = format!("{} at {size}", template.name());
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut table = Table::of_template(template, size, Store::none());
        let mut slots: Vec<(Press, Rect)> = Vec::new();
        let mut last_turn = None;
        let mut turns = 0;
        for _ in 0..50 {
            table.settle();
            let turn = table
                .sim()
                .waiting_for()
                .map(|_| (table.sim().round(), table.player().level_path().to_owned()));
            if turn.is_some()
                && turn != last_turn
                && table.player().screen.is_none()
                && !table.offers(Press::NextSpeech)
            {
                table.wait(30);
                let player = table.player();
                let mut ready =
                    table.sim().units().filter(|it| it.has_turn && it.team == TeamId::PLAYER);
                assert!(
                    ready.any(|it| player
                        .hud
                        .free
                        .contains(player.camera.to_screen(it.cell().center()))),
                    "{place}"
                );
                last_turn = turn;
                turns += 1;
            }
            assert_hud_is_tidy(&table, size, &place);
            for zone in table.player().hud.zones.iter().filter(|_| table.sim().outcome().is_none())
            {
                let Some(press) = zone.press.filter(|it| TURN_BUTTONS.contains(it)) else {
                    continue;
                };
                match slots.iter().find(|it| it.0 == press) {
                    Some(first) => assert_eq!(first.1, zone.rect, "{place}: {press:?} has moved"),
                    None => slots.push((press, zone.rect)),
                }
            }
            let at = next_tap(&table, &mut rng);
            table.tap_at(at);
        }
        assert!(turns > 1 || table.sim().turn().is_none(), "{place}");
    }
}

#[test]
fn no_doubled_tap_ends_a_second_turn_or_erases_progress() {
    for (seed, template) in (0..).zip(Template::all()) {
        let folder = tempfile::tempdir().unwrap();
        let store = || Store { folder: Some(folder.path().to_owned()) };
        let mut rng = fastrand::Rng::with_seed(seed);
        for _visit in 0..2 {
            let mut table = Table::of_template(template, SIZES[0], store());
            for _ in 0..40 {
                table.settle();
                let at = next_tap(&table, &mut rng);
                table.tap_at(at);
                table.wait(rng.u32(2..14));
                let turns_ended = |table: &Table| {
                    table
                        .commands()
                        .iter()
                        .filter(|it| matches!(it, Command::EndTurn | Command::Delegate))
                        .count()
                };
                let before = (
                    turns_ended(&table),
                    table.sim().ticks(),
                    table.player().level_path().to_owned(),
                );
                table.tap_at(at);
                table.wait(2);
                let is_same_game =
                    table.player().level_path() != before.2 || table.sim().ticks() >= before.1;
                assert!(
                    turns_ended(&table) <= before.0 && is_same_game,
                    "{} at {at}",
                    template.name()
                );
            }
            table.game.keep();
        }
    }
}

#[test]
fn a_small_level_starts_wholly_in_view_and_no_drag_loses_the_map() {
    for size in SIZES {
        let mut table =
            Table::of_template(Template::named("tower-defence").unwrap(), size, Store::none());
        table.press(Press::Play);
        table.wait(90);
        let cells_in_view = |table: &Table| {
            let in_view =
                |cell: &Hex| table.player().hud.steady_free.contains(table.at(cell.q, cell.r));
            table.sim().level().cells().map(|it| it.0).filter(in_view).count()
        };
        assert_eq!(cells_in_view(&table), table.sim().level().cell_count(), "{size}");
        for _ in 0..20 {
            let from = table.player().hud.free.center();
            table.send(
                [(Phase::Started, 0.0), (Phase::Moved, 150.0), (Phase::Ended, 150.0)]
                    .map(|(phase, way)| Input::Touch(phase, 1, from + way)),
            );
        }
        table.wait(30);
        assert!(cells_in_view(&table) > 0, "{size}");
    }
}

#[test]
fn a_gamepad_plays_each_template_menus_and_all() {
    for template in Template::all() {
        let mut table = Table::of_template(template, SIZES[2], Store::none());
        let push = |table: &mut Table, button: PadButton| {
            table.settle();
            table.send([Input::Pad(button)]);
        };
        push(&mut table, PadButton::A);
        for _ in 0..8 {
            table.settle();
            if table.offers(Press::NextSpeech) {
                push(&mut table, PadButton::A);
            }
        }
        push(&mut table, PadButton::Start);
        assert_eq!(table.player().state(), "paused", "{}", template.name());
        push(&mut table, PadButton::A);
        assert_eq!(table.player().state(), "playing", "{}", template.name());
        if table.sim().for_sale(TeamId::PLAYER).next().is_some() && !table.sim().has_hero() {
            push(&mut table, PadButton::Y);
            push(&mut table, PadButton::A);
        }
        for way in [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::ONE, Vec2::NEG_ONE].repeat(2)
        {
            table.send([Input::Stick(way.normalize())]);
            table.wait(6);
            table.send([Input::Stick(Vec2::ZERO)]);
            push(&mut table, PadButton::A);
        }
        assert!(!table.commands().is_empty(), "{}", template.name());
    }
}
