use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::{Words, phrase};

const HEAD: &str = "# What the game itself says. Translate each msgstr, and keep its {names}.\nmsgid \"\"\n\
    msgstr \"Content-Type: text/plain; charset=UTF-8\\nX-Hecatia-Format: 1\\n\"\n";

/// Returns the string literal that `code` begins with, with its continued lines joined.
fn literal(code: &str) -> Option<String> {
    let rest = code.trim_start().strip_prefix('"')?;
    let (end, _) = rest.match_indices('"').find(|(at, _)| !rest[..*at].ends_with('\\'))?;
    let mut lines = rest[..end].split("\\\n");
    Some(lines.next().into_iter().chain(lines.map(str::trim_start)).collect())
}

fn phrases_in(code: &str) -> Vec<String> {
    let after = |mark: &'static str| code.split(mark).skip(1);
    let plain = after(".tr(").chain(after("tr_later(")).filter_map(literal);
    let with_values = after("phrase!(").filter_map(|arguments| literal(arguments.split_once(',')?.1));
    plain.chain(with_values).collect()
}

/// Every crate of the game is searched. The phrases are sorted, so that moving code does not reorder the file.
#[test]
fn words_has_every_phrase_in_the_code_and_no_other() {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut phrases = BTreeSet::new();
    for entry in WalkDir::new(game) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("words/tests.rs") {
            let code = fs::read_to_string(path).unwrap();
            phrases.extend(phrases_in(code.split("#[cfg(test)]\nmod tests {").next().unwrap()));
        }
    }
    let mut file = HEAD.to_owned();
    for phrase in &phrases {
        file += &format!("\nmsgid \"{phrase}\"\nmsgstr \"{phrase}\"\n");
    }
    Words::parse(&file).unwrap();
    let path = game.join("../assets/content/words.po");
    if std::env::var_os("HECATIA_BLESS").is_some() {
        fs::write(&path, &file).unwrap();
    }
    assert!(
        phrases.len() > 400 && fs::read_to_string(path).unwrap() == file,
        "run this test with HECATIA_BLESS=1"
    );
}

#[test]
fn a_value_is_put_in_by_its_name_and_stays_text() {
    assert_eq!(phrase!(&Words::default(), "{b} and {a}", a = 1, b = "{a}").to_string(), "{a} and 1");
}
