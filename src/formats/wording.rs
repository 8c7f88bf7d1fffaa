//! Says what the TOML reader found in a designer's words.

use crate::trigger::names;

/// `offset` is where in `text` the fault is, which shows whose value it is.
pub(super) fn plain_words(message: &str, text: &str, offset: usize) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    if let (true, [key, known @ ..]) = (message.starts_with("unknown field"), &quoted[..]) {
        let nearest = names::nearest(key, known.iter().copied()).unwrap_or_default();
        return format!(
            "unknown key `{key:.60}`: the nearest is `{nearest}`, of {}",
            known.join(", ")
        );
    } else if let (true, [key]) = (message.starts_with("missing field"), &quoted[..]) {
        return format!("`{key}` is missing");
    }
    let mismatch =
        ["invalid type: ", "invalid value: "].iter().find_map(|it| message.strip_prefix(it));
    let Some((found, wanted)) = mismatch.and_then(|it| it.rsplit_once(", expected ")) else {
        return message.to_owned();
    };
    let wanted = match wanted {
        "u32" | "u8" if found.starts_with("integer `") && !found.contains('-') => {
            "a smaller number"
        }
        "u32" | "u8" => "a whole number, 0 or more",
        "i64" => "a whole number",
        "f64" => "a number",
        "a string" => "text in quotes",
        "a boolean" => "true or false",
        "a sequence" => "a list in [ ]",
        table if table == "a map" || table.starts_with("struct ") => "a table of keys in { }",
        other => other,
    };
    let found = match found.split_once(['`', '"']) {
        Some(("string ", rest)) => format!("the text \"{rest:.60}"),
        Some((_, value)) => value.trim_end_matches('`').to_owned(),
        None if found == "sequence" => "a list".into(),
        None => "a table".into(),
    };
    match key_before(text, offset) {
        Some(key) => format!("{key} must be {wanted}, not {found}"),
        None => format!("this must be {wanted}, not {found}"),
    }
}

fn key_before(text: &str, offset: usize) -> Option<&str> {
    let before = text.get(..offset)?.trim_end().strip_suffix('=')?.trim_end();
    before
        .rsplit(|it: char| !it.is_alphanumeric() && it != '_')
        .next()
        .filter(|key| !key.is_empty())
}
