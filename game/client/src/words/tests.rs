use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::{Words, counted, phrase};

const HEAD: &str = r#"# What the game itself says. Translate each msgstr, and keep its {names}.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"X-Hecatia-Format: 1\n"
"#;
const RUSSIAN: &str = r#"msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"
"#;
const STONES: &str = "msgid \"{left} stone\"\nmsgid_plural \"{left} stones\"\n";

/// Returns the string literal that `code` begins with, with its continued lines joined, and the code after it.
fn literal(code: &str) -> Option<(String, &str)> {
    let rest = code.trim_start().strip_prefix('"')?;
    let (end, _) = rest.match_indices('"').find(|(at, _)| !rest[..*at].ends_with('\\'))?;
    let mut lines = rest[..end].split("\\\n");
    Some((lines.next().into_iter().chain(lines.map(str::trim_start)).collect(), &rest[end + 1..]))
}

fn next_literal(arguments: &str) -> Option<(String, &str)> {
    literal(arguments.split_once(',')?.1)
}

/// Returns each phrase, with its singular if it is counted.
fn phrases_in(code: &str) -> Vec<(String, Option<String>)> {
    let after = |mark: &'static str| code.split(mark).skip(1);
    let plain = after(".tr(").chain(after("tr_later(")).filter_map(literal);
    let with_values = after("phrase!(").filter_map(next_literal);
    let counted = after("counted!(").filter_map(next_literal);
    let counted = counted.filter_map(|(one, rest)| Some((next_literal(rest)?.0, Some(one))));
    plain.chain(with_values).map(|(phrase, _)| (phrase, None)).chain(counted).collect()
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
    for (phrase, singular) in &phrases {
        file += &match singular {
            None => format!("\nmsgid \"{phrase}\"\nmsgstr \"{phrase}\"\n"),
            Some(one) => format!(
                "\nmsgid \"{one}\"\nmsgid_plural \"{phrase}\"\nmsgstr[0] \"{one}\"\nmsgstr[1] \"{phrase}\"\n"
            ),
        };
    }
    assert_eq!(
        BTreeSet::from_iter(phrases.iter().map(|it| &it.0)).len(),
        phrases.len(),
        "a phrase has two singulars"
    );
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

fn stones(catalogue: &str) -> [String; 4] {
    let words = Words::parse(catalogue).unwrap();
    [1, 2, 5, 21].map(|left| counted!(&words, "{left} stone", "{left} stones", left).to_string())
}

#[test]
fn a_counted_phrase_takes_the_form_that_its_language_gives_the_number() {
    let russian = format!(
        "{RUSSIAN}{STONES}msgstr[0] \"{{left}} камень\"\nmsgstr[1] \"{{left}} \"\n\"камня\"\nmsgstr[2] \"{{left}} камней\""
    );
    assert_eq!(stones(&russian), ["1 камень", "2 камня", "5 камней", "21 камень"]);
    assert_eq!(stones(&format!("#, fuzzy\n{russian}"))[2], "5 камней");
    assert_eq!(stones(&russian.replace("{left} камней", ""))[1..3], ["2 камня", "5 stones"]);
    let japanese = format!(
        "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=1; plural=0;\"\n{STONES}msgstr[0] \"石{{left}}個\""
    );
    assert_eq!(stones(&japanese), ["石1個", "石2個", "石5個", "石21個"]);
}

#[test]
fn a_counted_phrase_that_is_left_in_english_has_englishs_forms() {
    let english = ["1 stone", "2 stones", "5 stones", "21 stones"];
    assert_eq!(stones(""), english);
    assert_eq!(
        stones(&format!("{RUSSIAN}{STONES}msgstr[0] \"{{left}} stone\"\nmsgstr[1] \"{{left}} stones\"")),
        english
    );
    assert_eq!(stones("msgid \"{left} stones\"\nmsgstr \"{left} stones\""), english);
}

#[test]
fn a_translation_from_before_plurals_keeps_its_lines() {
    let header = "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n\"\n";
    let old = format!("{header}msgid \"{{left}} stones\"\nmsgstr \"Steine: {{left}}\"");
    assert_eq!(stones(&old), ["Steine: 1", "Steine: 2", "Steine: 5", "Steine: 21"]);
}

#[test]
fn a_fault_in_plurals_names_its_line() {
    for (catalogue, line, cause) in [
        (
            format!("{RUSSIAN}{STONES}msgstr[0] \"a\"\nmsgstr[1] \"b\""),
            3,
            "asks for 3, and this phrase has 2",
        ),
        (
            format!("{STONES}msgstr[0] \"a\"\nmsgstr[1] \"b\"\nmsgstr[2] \"c\""),
            1,
            "asks for 2, and this phrase has 3",
        ),
        (format!("{STONES}msgstr[0] \"a\"\nmsgstr[99999999999] \"b\""), 4, "expected `msgstr[1]`"),
        (format!("{STONES}msgstr \"a\""), 3, "expected `msgstr[0]`"),
        (format!("\n{STONES}msgstr[0] \"a\"\nmsgstr[1] \"{{n}}\""), 2, "no value named"),
        (format!("{}{STONES}msgstr[0] \"a\"", RUSSIAN.replace("=3", "=2")), 2, "gives form 2"),
    ] {
        let error = Words::parse(&catalogue).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error:?}");
    }
}
