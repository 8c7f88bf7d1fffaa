//! A file of path queries: two cells on each line, as a person types them or a spreadsheet saves them.

use super::error::Error;
use super::file::numbered_lines;
use crate::hex::Hex;

/// Blank lines, `#` comments and a header line are skipped.
pub fn parse(text: &str) -> Result<Vec<(Hex, Hex)>, Error> {
    let mut queries = Vec::new();
    let mut may_be_header = true;
    for (number, line) in numbered_lines(text) {
        let (data, comment) = line.split_once('#').unwrap_or((line, ""));
        let is_gap = |it: char| it.is_whitespace() || ",;\"'()[]".contains(it);
        let fields: Vec<&str> = data.split(is_gap).filter(|it| !it.is_empty()).take(5).collect();
        let is_word = |field: &&str| field.starts_with(char::is_alphabetic);
        if let Some(fault) = spreadsheet_fault(comment).filter(|_| fields.len() < 4) {
            return Err(Error::new(format!("#{fault} is a spreadsheet's error, not a cell"))
                .on_line(number));
        } else if fields.is_empty() || fields == ["sep="] {
            continue;
        }
        let is_header =
            std::mem::take(&mut may_be_header) && fields.len() > 1 && fields.iter().all(is_word);
        let read = if is_header {
            check_order(data)
        } else {
            query(data, &fields).map(|it| queries.push(it))
        };
        read.map_err(|cause| Error::new(cause).on_line(number))?;
    }
    Ok(queries)
}

fn spreadsheet_fault(comment: &str) -> Option<&'static str> {
    let faults =
        ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!", "SPILL!", "CALC!", "ERROR!"];
    faults.into_iter().find(|fault| comment.starts_with(fault))
}

/// Columns go by their place, so a header that names them in another order must not be passed over.
fn check_order(header: &str) -> Result<(), String> {
    let header = header.to_lowercase().replace('1', " from ").replace('2', " to ");
    let place = |word: &str| header.split(|it: char| !it.is_alphabetic()).position(|it| it == word);
    let is_reversed =
        |[first, second]: [&str; 2]| place(first).zip(place(second)).is_some_and(|(a, b)| a > b);
    if [["q", "r"], ["from", "to"], ["start", "goal"]].into_iter().any(is_reversed) {
        return Err("the columns must be in the order: from q, from r, to q, to r".into());
    }
    Ok(())
}

fn query(line: &str, fields: &[&str]) -> Result<(Hex, Hex), String> {
    if let Some(field) = fields.iter().find(|field| line.contains(&format!("({field})"))) {
        return Err(format!(
            "({field:.20}) may be a negative number: write it with a minus sign, or with no brackets"
        ));
    }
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
