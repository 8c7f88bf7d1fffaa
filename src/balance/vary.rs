//! `KIND.KEY=A,B,C`: the rules, with one key set to each of several values.

use std::str::FromStr;

use crate::formats::RulesBuilder;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub(crate) struct Variation {
    /// What stands before the `=`.
    pub key: String,
    pub values: Vec<String>,
}

impl FromStr for Variation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').filter(|(key, _)| key.contains('.'));
        let (key, values) = parts.ok_or("write it as KIND.KEY=A,B,C, such as imp.damage=4,6,8")?;
        let values = values.split(',').map(str::trim).filter(|it| !it.is_empty());
        let values: Vec<String> = values.map(String::from).collect();
        if values.is_empty() {
            return Err("it has no values");
        }
        Ok(Self { key: key.trim().into(), values })
    }
}

impl Variation {
    pub fn apply(&self, rules: &Rules, value: &str) -> Result<Rules, String> {
        let varied = RulesBuilder::from(rules).set(&self.key, value).build();
        varied.map_err(|fault| format!("{}={value}: {fault}", self.key))
    }
}
