//! Names, in which letter case and extra spaces never count.

/// Comparing spellings is slow, so only this many names are compared, by this many letters.
const MAX_NAMES_COMPARED: usize = 2000;
const MAX_LETTERS_COMPARED: usize = 60;

/// The spelling that all ways of writing a name share.
pub(crate) fn key(name: &str) -> String {
    tidy(name).to_lowercase()
}

/// Without its extra spaces.
pub(crate) fn tidy(name: &str) -> String {
    let mut tidied = String::with_capacity(name.len());
    for word in name.split_whitespace() {
        if !tidied.is_empty() {
            tidied.push(' ');
        }
        tidied.push_str(word);
    }
    tidied
}

/// Whether two spellings are the same name. It allocates nothing, since it is called very often.
pub(crate) fn same(a: &str, b: &str) -> bool {
    if let (Some(a), Some(b)) = (first_ascii_letter(a), first_ascii_letter(b))
        && !a.eq_ignore_ascii_case(&b)
    {
        return false;
    }
    a == b || lowercase_letters(a).eq(lowercase_letters(b))
}

fn first_ascii_letter(name: &str) -> Option<u8> {
    name.bytes().next().filter(u8::is_ascii_graphic)
}

/// With one space after each word.
fn lowercase_letters(name: &str) -> impl Iterator<Item = char> {
    let words = name.split_whitespace();
    words.flat_map(|word| word.chars().flat_map(char::to_lowercase).chain([' ']))
}

/// The name that takes the fewest typing mistakes to turn into `typed`.
pub(crate) fn nearest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let shortened = |name: &str| key(name).chars().take(MAX_LETTERS_COMPARED).collect::<String>();
    let typed = shortened(typed);
    let names = names.into_iter().take(MAX_NAMES_COMPARED);
    names.min_by_key(|name| strsim::osa_distance(&typed, &shortened(name)))
}

/// `; the nearest is "door"`, or nothing if there are no names.
pub(crate) fn hint<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(typed, names) {
        Some(name) => format!("; the nearest is {name:?}"),
        None => String::new(),
    }
}

/// `stem`, with a number after it if that is taken.
pub(crate) fn unused(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = stem.to_owned();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}{number}");
    }
    name
}

/// With a capital first letter, as a name is shown at the start of a line.
pub(crate) fn capitalized(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
