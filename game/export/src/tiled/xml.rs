//! The pieces of XML that Tiled's files share.

pub const HEADER: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Returns custom properties. Each value decides its type, so that Tiled shows a tick box for `true`.
pub fn properties(all: &[(impl AsRef<str>, String)]) -> String {
    let property = |(name, value): &(_, String)| {
        let kind = match value.as_str() {
            "true" | "false" => " type=\"bool\"",
            _ if value.starts_with('#') => " type=\"color\"",
            _ if value.parse::<u8>().is_ok() => " type=\"int\"",
            _ => "",
        };
        format!("<property name=\"{}\"{kind} value=\"{}\"/>", AsRef::<str>::as_ref(name), escape(value))
    };
    if all.is_empty() {
        return String::new();
    }
    format!("<properties>{}</properties>", String::from_iter(all.iter().map(property)))
}
