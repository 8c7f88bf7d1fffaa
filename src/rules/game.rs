//! The `[game]` table: how a whole game presents itself. None of it changes how it plays.

use crate::schema::{Color, key, table};

table! {
    /// What the title screen and the last screen show.
    GameInfo {
        /// The game's name. With none, the first level's title is used.
        title: String = String::new(), key("title");
        /// Who made it, shown under the title.
        author: String = String::new(), key("author");
        /// A picture for the title screen.
        picture: String = String::new(), key("picture");
        /// A picture for the browser's tab.
        icon: String = String::new(), key("icon");
        /// A TrueType or OpenType file, for all that players read.
        font: String = String::new(), key("font");
        /// The colours of the panels and of what is written on them.
        colors: GameColors = GameColors::default(), key("colors");
        /// What is said after the last victory.
        ending: String = String::new(), key("ending");
        /// Shown after the ending, and from the title screen.
        credits: String = String::new(), key("credits");
        /// Whether the title screen lists the levels that the player has reached.
        can_choose_level: bool = false, key("choose_level");
        /// The level that the game starts with. With none, it is the one that no other leads to.
first: String = String::new(), key("first");
/// The name under which progress is filed. Set it, and progress survives any change of title.
        id: String = String::new(), key("id");
    }
}

table! {
    /// The colours of a game's panels.
    GameColors {
        /// Behind texts and buttons.
        panel: Color = Color([0x1b, 0x22, 0x36]), key("panel");
        /// Of what is written.
        text: Color = Color([0xff, 0xff, 0xff]), key("text");
        /// Of what should catch the eye, such as the objective.
        accent: Color = Color([0xff, 0xd1, 0x66]), key("accent");
    }
}
