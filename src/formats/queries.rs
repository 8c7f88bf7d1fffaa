//! A file of path queries: two cells on each line, as a person types them or a spreadsheet saves them.

use super::error::Error;
use super::file::without_bom;
use crate::hex::Hex;

/// Blank lines, `#` comments and a header line are skipped.
pub fn parse(text: &str) -> Result<Vec<(Hex, Hex)>, Error> {
    let (mut queries, mut may_be_header) = (Vec::new(), true);
    for (number, line) in (1..).zip(without_bom(text).lines()) {
        let (data, comment) = line.split_once('#').unwrap_or((line, ""));
        let is_gap = |it: char| it.is_whitespace() || ",;\"'()[]".contains(it);
        let fields: Vec<&str> = data.split(is_gap).filter(|it| !it.is_empty()).take(5).collect();
        let is_word = |field: &&str| field.starts_with(char::is_alphabetic);
        if let Some(fault) = spreadsheet_fault(comment).filter(|_| fields.len() < 4) {
            return Err(Error::new(format!("#{fault} is a spreadsheet's error, not a cell"))
                .on_line(number));
        } else if fields.is_empty() || fields == ["sep="] {
            continue;
        } else if !(std::mem::take(&mut may_be_header)
            && fields.len() > 1
            && fields.iter().all(is_word))
        {
            queries.push(query(&fields).map_err(|cause| Error::new(cause).on_line(number))?);
        }
    }
    Ok(queries)
}

fn spreadsheet_fault(comment: &str) -> Option<&'static str> {
    let faults =
        ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!", "SPILL!", "CALC!", "ERROR!"];
    faults.into_iter().find(|fault| comment.starts_with(fault))
}

fn query(fields: &[&str]) -> Result<(Hex, Hex), String> {
    let whole =
        |field: &str| field.parse::<f64>().ok().filter(|it| it.fract() == 0.0).map(|it| it as i64);
    let number =
        |field: &&str| whole(field).ok_or_else(|| format!("\"{field:.20}\" is not a whole number"));
    let cell = |q: i64, r: i64| Hex::checked(q, r).map_err(|error| error.to_string());
    match fields.iter().map(number).collect::<Result<Vec<i64>, String>>()?[..] {
        [q, r, to_q, to_r] => Ok((cell(q, r)?, cell(to_q, to_r)?)),
        _ => Err("a query is two cells, as in \"0,0 3,-2\", or their four numbers".into()),
    }
}
