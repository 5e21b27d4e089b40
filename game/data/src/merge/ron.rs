//! Merges RON. Structs and maps merge by key, lists of named entries by name, and any other value is replaced.
//!
//! It works on slices of the text, since `ron::Value` forgets the names of enum variants.

use std::collections::BTreeMap;
use std::fmt;

use hecatia_sim::parse::{quoted, unknown};
use ron::value::RawValue;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{TextSpan, TracedText};
use crate::FileError;

/// An entry of a list is named by the first of these fields that it has.
const NAMING_FIELDS: [&str; 5] = ["name", "thing", "kind", "theme", "title"];
/// The order of a route's stops is their meaning, so that list is replaced whole.
const ORDERED_LIST: &str = "stops";
const REMOVE: &str = "remove";

type Field<'a> = (String, TextSpan<'a>);

pub fn merge(base: &TracedText, changes: &TracedText) -> Result<TracedText, FileError> {
    let mut merged = TracedText::default();
    for source in [base.whole(), changes.whole()] {
        for attribute in source.text.lines().filter(|line| line.starts_with("#![")) {
            merged.push("", source.part(attribute), "");
        }
    }
    merged.push_line("(", changes.whole());
    merge_fields(&mut merged, fields(base.whole())?, fields(changes.whole())?)?;
    merged.push_line(")", changes.whole());
    Ok(merged)
}

/// The keys and values of a struct, in order.
pub fn fields(span: TextSpan) -> Result<Vec<Field>, FileError> {
    match parse(span)? {
        Parts::Keyed(fields) => {
            Ok(fields.into_iter().map(|(key, value)| (key, span.part(value.trim().get_ron()))).collect())
        }
        Parts::Listed(values) if values.is_empty() => Ok(Vec::new()),
        Parts::Listed(_) => Err(span.error("expected fields, as in `(name: value)`")),
    }
}

/// The values of a list or a tuple.
pub fn elements(span: TextSpan) -> Result<Vec<TextSpan>, FileError> {
    match parse(span)? {
        Parts::Listed(values) => {
            Ok(values.into_iter().map(|value| span.part(value.trim().get_ron())).collect())
        }
        Parts::Keyed(_) => Err(span.error("expected a list")),
    }
}

/// The value that names an entry of a list, as it is written.
pub fn name_of(entry: TextSpan<'_>) -> Option<&str> {
    let fields = keyed(entry, '(')?;
    NAMING_FIELDS
        .iter()
        .find_map(|name| fields.iter().find(|field| field.0 == *name))
        .map(|field| field.1.text)
}

fn merge_fields(merged: &mut TracedText, base: Vec<Field>, changes: Vec<Field>) -> Result<(), FileError> {
    let mut changed = by_key(&changes)?;
    // Attacks that a mod gives a boss take the place of her card, rather than come on top of it.
    let drops_card = changed.contains_key("attacks") && !changed.contains_key("card");
    for (key, value) in base.iter().filter(|field| !(drops_card && field.0 == "card")) {
        match changed.remove(key.as_str()) {
            Some(change) => merge_value(merged, key, *value, change)?,
            None => merged.push(&label(key), *value, ","),
        }
    }
    for (key, value) in changes.iter().filter(|field| changed.contains_key(field.0.as_str())) {
        merged.push(&label(key), *value, ",");
    }
    Ok(())
}

fn merge_value(
    merged: &mut TracedText,
    key: &str,
    base: TextSpan,
    change: TextSpan,
) -> Result<(), FileError> {
    for (open, close) in [('(', "),"), ('{', "},")] {
        if let (Some(mut base_fields), Some(mut changed_fields)) = (keyed(base, open), keyed(change, open)) {
            if open == '{' {
                for (key, _) in base_fields.iter_mut().chain(&mut changed_fields) {
                    *key = format!("{key:?}");
                }
            }
            merged.push_line(&format!("{}{open}", label(key)), change);
            merge_fields(merged, base_fields, changed_fields)?;
            merged.push_line(close, change);
            return Ok(());
        }
    }
    match named_entries(base)
        .filter(|entries| !entries.is_empty() && key != ORDERED_LIST && change.text.starts_with('['))
    {
        Some(entries) => {
            merged.push_line(&format!("{}[", label(key)), change);
            merge_entries(merged, entries, change)?;
            merged.push_line("],", change);
        }
        None => merged.push(&label(key), change, ","),
    }
    Ok(())
}

fn merge_entries(merged: &mut TracedText, base: Vec<Field>, list: TextSpan) -> Result<(), FileError> {
    let name =
        |entry| Ok((name_of(entry).ok_or_else(|| entry.error("this entry has no name"))?.to_owned(), entry));
    let changes: Vec<Field> = elements(list)?.into_iter().map(name).collect::<Result<_, FileError>>()?;
    let mut changed = by_key(&changes)?;
    for (name, entry) in &base {
        match changed.remove(name.as_str()) {
            Some(change) if is_removal(change) => {}
            Some(change) => merge_value(merged, "", *entry, change)?,
            None => merged.push("", *entry, ","),
        }
    }
    for (name, entry) in changes.iter().filter(|entry| changed.contains_key(entry.0.as_str())) {
        if is_removal(*entry) {
            let known = base.iter().map(|entry| entry.0.trim_matches('"'));
            return Err(entry.error(unknown("here to be removed", name.trim_matches('"'), known)));
        }
        merged.push("", *entry, ",");
    }
    Ok(())
}

fn by_key<'k, 'a>(changes: &'k [Field<'a>]) -> Result<BTreeMap<&'k str, TextSpan<'a>>, FileError> {
    let mut changed = BTreeMap::new();
    for (key, value) in changes {
        if changed.insert(key.as_str(), *value).is_some() {
            return Err(value.error(format!("a second {}", quoted(key.trim_matches('"')))));
        }
    }
    Ok(changed)
}

fn is_removal(entry: TextSpan) -> bool {
    keyed(entry, '(')
        .is_some_and(|fields| fields.iter().any(|(key, value)| key == REMOVE && value.text == "true"))
}

fn label(key: &str) -> String {
    if key.is_empty() { String::new() } else { format!("{key}: ") }
}

/// None unless it is a struct or a map that begins with `open`.
fn keyed(span: TextSpan, open: char) -> Option<Vec<Field>> {
    span.text.starts_with(open).then(|| fields(span).ok())?
}

/// None unless it is a list, and every entry has a name.
fn named_entries(list: TextSpan) -> Option<Vec<Field>> {
    let entries = list.text.starts_with('[').then(|| elements(list).ok())??;
    entries.into_iter().map(|entry| Some((name_of(entry)?.to_owned(), entry))).collect()
}

fn parse(span: TextSpan) -> Result<Parts, FileError> {
    ron::from_str(span.text).map_err(|error| span.locate(error.into()))
}

/// One level of a RON value, with what is inside it left as text.
enum Parts<'a> {
    Keyed(Vec<(String, &'a RawValue)>),
    Listed(Vec<&'a RawValue>),
}

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PartsVisitor)
    }
}

struct PartsVisitor;

impl<'de> Visitor<'de> for PartsVisitor {
    type Value = Parts<'de>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("fields or a list")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Parts::Listed(Vec::new()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Parts::Keyed)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Parts::Listed)
    }
}
