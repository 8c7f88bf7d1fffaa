//! Names, in which letter case and extra spaces never count.

/// The spelling that all ways of writing a name share.
pub(crate) fn key(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// Without its extra spaces.
pub(crate) fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) fn same(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let words = name.split_whitespace();
        words.flat_map(|word| word.chars().flat_map(char::to_lowercase).chain([' ']))
    }
    let initial = |name: &str| name.bytes().next().filter(u8::is_ascii_graphic);
    match (initial(a), initial(b)) {
        (Some(a), Some(b)) if !a.eq_ignore_ascii_case(&b) => false,
        _ => a == b || letters(a).eq(letters(b)),
    }
}

/// The name that takes the fewest slips of the hand to turn into `typed`.
pub(crate) fn nearest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let brief = |name: &str| key(name).chars().take(60).collect::<String>();
    let typed = brief(typed);
    names.into_iter().take(2000).min_by_key(|name| strsim::osa_distance(&typed, &brief(name)))
}

/// `; the nearest is "door"`, or nothing if there are no names.
pub(crate) fn hint<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, names).map(|name| format!("; the nearest is {name:?}")).unwrap_or_default()
}

/// `stem`, with a number after it if that is taken.
pub(crate) fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    std::iter::once(stem.to_owned()).chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}
