//! Fits a level's name to a format's limit and its way of quoting.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// No quotes, and a backslash is doubled, as in BEX.
    Bare,
    /// In quotes, with a backslash before a quote or a backslash.
    Escaped,
    /// In quotes, with no way to escape anything.
    Plain,
}

/// Returns up to `longest` letters of `name`. The games have only ASCII.
pub fn printable(name: &str, longest: usize) -> String {
    let letters = name.trim().chars().take(longest).map(|letter| match letter {
        '‘' | '’' => '\'',
        ' '..='~' => letter,
        _ if letter.is_whitespace() => ' ',
        _ => '?',
    });
    String::from_iter(letters).trim_end().to_owned()
}

pub fn quoted(name: &str, longest: usize, quoting: Quoting) -> String {
    let name = printable(name, longest);
    match quoting {
        Quoting::Bare => name.replace('\\', "\\\\"),
        Quoting::Escaped => format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")),
        Quoting::Plain => format!("\"{}\"", name.replace('\\', "/").replace('"', "'")),
    }
}
