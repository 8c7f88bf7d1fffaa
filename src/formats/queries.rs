//! A file of path queries: `Q,R Q,R` on each line.

use super::Error;
use super::file::without_bom;
use crate::hex::Hex;

/// Blank lines and `#` comments are skipped, and spaces around a comma do not count.
pub fn parse(text: &str) -> Result<Vec<(Hex, Hex)>, Error> {
    let lines = without_bom(text).lines().map(|line| line.split('#').next().unwrap_or_default());
    let numbered = (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty());
    numbered.map(|(number, line)| parse_line(line).map_err(|error| error.on_line(number))).collect()
}

fn parse_line(line: &str) -> Result<(Hex, Hex), Error> {
    let tight = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    match tight.split_whitespace().collect::<Vec<_>>()[..] {
        [from, to] => Ok((from.parse().map_err(Error::new)?, to.parse().map_err(Error::new)?)),
        _ => Err(Error::new("a query is two cells with a space between them, as in \"0,0 3,-2\"")),
    }
}
