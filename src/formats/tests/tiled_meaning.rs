//! What a map's layers and objects come to.

use super::*;
use crate::level::Mover;
use crate::trigger::Worded;

const TILES: &str = r#"<tileset firstgid="1" name="t" tilewidth="64" tileheight="56">
 <tile id="0" type="grass"/><tile id="1" type="bog"><properties><property name="cost" value="5"/></properties></tile>
 <tile id="2" type="tree"><properties><property name="moveCost" value="9"/></properties></tile>
 <tile id="3" type="guard"><properties><property name="team" value="blue"/></properties></tile>
 <wangsets><wangset name="roads"/></wangsets></tileset>"#;

fn open(folder: &Path, inside: &str) -> Result<Opened, Error> {
    let head = r#"orientation="hexagonal" width="1" height="3" tilewidth="64" tileheight="56" hexsidelength="32" staggeraxis="x""#;
    level_from_text(&folder.join("map.tmx"), &format!("<map {head}>{TILES}{inside}</map>"), None)
}

fn layer(attributes: &str, properties: &str, gids: &str) -> String {
    format!(
        r#"<layer {attributes} width="1" height="3"><properties>{properties}</properties><data encoding="csv">{gids}</data></layer>"#
    )
}

fn costs(level: &Level) -> [Option<u8>; 3] {
    [0, 1, 2].map(|r| level.cost(Hex::new(0, r), Mover::Walk))
}

#[test]
fn properties_decide_the_ground_and_art_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let solid = r#"<property name="Passable" value="false"/>"#;
    let ground = layer("", "", "1,2,0");
    for (above, expected) in [
        (layer("", "", "3,3,3"), [Some(1), Some(5), Some(1)]),
        (layer("visible=\"0\"", "", "2,3,3"), [Some(5), Some(5), None]),
        (layer("", solid, "3,0,0"), [None, Some(5), None]),
        (
            format!(
                "<group visible=\"0\"><properties>{solid}</properties>{}</group>",
                layer("", "", "0,1,0")
            ),
            [Some(1), None, None],
        ),
    ] {
        assert_eq!(
            costs(&open(folder.path(), &(ground.clone() + &above)).unwrap().level),
            expected,
            "{above}"
        );
    }
    let project =
        r#"{"propertyTypes": [{"name": "grass", "members": [{"name": "cost", "value": 7}]}]}"#;
    fs::write(folder.path().join("game.tiled-project"), project).unwrap();
    let Opened { level, warnings } = open(folder.path(), &ground).unwrap();
    assert_eq!(costs(&level), [Some(7), Some(5), None]);
    assert_eq!(
        warnings,
        [
            "Wang sets and terrain sets, which are left out (1): roads",
            "unused properties (1): moveCost"
        ]
    );
}

#[test]
fn objects_follow_templates_and_tiles_and_become_pieces_areas_and_triggers() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Foe.tx"), r#"<template><object type="imp"><properties><property name="facing" value="NW"/></properties></object></template>"#).unwrap();
    let objects = r#"<objectgroup><object id="1" template="foe.tx" name="Bob" x="32" y="28"/>
      <object id="2" gid="4" x="0" y="112" width="64" height="56"/><object id="3" name="Key" x="32" y="140"><point/></object>
      <object id="4" name="far end" x="0" y="60" width="64" height="110"><ellipse/><properties><property name="when" value="hero enters this"/>
       <property name="do">say this is it
       spawn imp at this</property></properties></object>
      <object id="5" name="wedge" x="0" y="0"><polygon points="0,0 90,0 0,90"/></object></objectgroup>"#;
    let level = open(folder.path(), objects).unwrap().level;
    let units = Vec::from_iter(
        level.units().map(|(cell, it)| (cell.r, &*it.kind, &*it.name, &*it.team, it.facing)),
    );
    assert_eq!(
        units,
        [(0, "imp", "Bob", "", Direction::NW), (1, "guard", "", "blue", Direction::default())]
    );
    assert_eq!(level.things[&Hex::new(0, 2)], crate::level::Thing::new("key"));
    let areas = level
        .story()
        .areas
        .iter()
        .map(|area| Vec::from_iter(area.cells.iter().map(|it| (it.q, it.r))));
    assert_eq!(Vec::from_iter(areas), [vec![(0, 1), (0, 2)], vec![(0, 0), (1, -1)]]);
    let sentences =
        Vec::from_iter(level.story().triggers[0].sentences().into_iter().map(ToString::to_string));
    assert_eq!(
        sentences,
        ["hero enters \"far end\"", "say this is it", "spawn imp at \"far end\""]
    );
    assert_refused(open(folder.path(), &objects.replace("spawn", "spwan")), "spawn [N] KIND");
    assert_refused(
        open(folder.path(), &objects.replace("height=\"110\"", "height=\"1e8\"")),
        "cells in areas",
    );
}

#[test]
fn an_object_overrides_its_template_and_its_tiles_class_field_by_field() {
    let folder = tempfile::tempdir().unwrap();
    let template = r#"<template><object type="imp" name="Bob"/></template>"#;
    let classes = r#"{"propertyTypes": [{"name": "guard", "members": [{"name": "facing", "value": "N"}]},
      {"name": "brute", "members": [{"name": "facing", "value": "NW"}]}]}"#;
    fs::write(folder.path().join("foe.tx"), template).unwrap();
    fs::write(folder.path().join("my.tiled-project"), classes).unwrap();
    let objects = r#"<objectgroup><object id="1" template="foe.tx" name="" x="32" y="28"/>
      <object id="2" gid="4" type="brute" x="0" y="112" width="64" height="56"/></objectgroup>"#;
    let level = open(folder.path(), objects).unwrap().level;
    assert_eq!(level.units[&Hex::ZERO].name, "");
    let brute = &level.units[&Hex::new(0, 1)];
    assert_eq!((brute.facing, brute.team.as_str()), (Direction::NW, "blue"));
}

#[test]
fn what_changes_the_picture_and_is_left_out_gets_a_warning() {
    let map = r#"<map orientation="hexagonal" renderorder="left-up" width="1" height="1" tilewidth="8" tileheight="8" staggeraxis="x">
      <objectgroup name="glow" mode="multiply"><object id="1" type="imp" opacity="0.5" x="4" y="4"/></objectgroup></map>"#;
    let warnings = level_from_text("map.tmx".as_ref(), map, None).unwrap().warnings.join("\n");
    for words in ["left-up", "blend mode is left out (1): glow", "opacity is left out (1): imp #1"]
    {
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[test]
fn json_from_before_tiled_1_2_opens() {
    let map = r#"{"version": 1, "orientation": "hexagonal", "width": 1, "height": 3, "tilewidth": 8, "tileheight": 8, "staggeraxis": "x",
      "properties": {"sea_cost": "9"}, "layers": [{"type": "tilelayer", "width": 1, "height": 3, "data": [2, 1, 2]}],
      "tilesets": [{"firstgid": 1, "tiles": {"1": {"type": "mud"}}, "tileproperties": {"1": {"cost": "6"}}}]}"#;
    let level = level_from_text("old.json".as_ref(), map, None).unwrap().level;
    assert_eq!(
        (costs(&level), &*level.terrain_at(Hex::ZERO).unwrap().name),
        ([Some(6), Some(1), Some(6)], "mud")
    );
    assert_eq!(level.settings.sea_cost.get(), 9);
}
