//! The studio's window with its real panels, driven by input events, with no display.

mod art;
mod editing;
mod files;
mod forms;
mod user;

use std::fs;

use super::mode::Mode;
use crate::formats::{self, BUILTIN_RULES};
use crate::hex::Hex;
use crate::host::{Button, Code, Input, Stroke};
use crate::level::tests::meadow;
use crate::sim::tests::Scene;
use crate::studio::{Dialog, FileTask, Next};
use user::User;
