use std::collections::BTreeMap;

use tiled::PropertyValue;

use crate::draw::Color;

/// The custom properties of a map, a layer, a tile or an object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(BTreeMap<String, Property>);

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Flag(bool),
    /// An `int`, or an enum that is saved as a number.
    Integer(i32),
    /// A `float`.
    Number(f32),
    /// A `string`, or an enum that is saved as one.
    Text(String),
    /// A `color`.
    Color(Color),
    /// A `file`, as a path from the file that names it.
    File(String),
    /// An `object`, by its [`id`](super::Object::id); 0 is none.
    Object(u32),
    /// A `list`.
    List(Vec<Property>),
    /// A class, with those of its members that were set.
    Class(Properties),
}

impl Properties {
    /// Returns the property called `name`.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// Returns every name and value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Returns whether `name` is there and true. Old maps have only strings, so `"true"` counts.
    pub fn flag(&self, name: &str) -> bool {
        match self.get(name) {
            Some(Property::Flag(flag)) => *flag,
            Some(Property::Text(text)) => text.eq_ignore_ascii_case("true"),
            _ => false,
        }
    }

    /// Returns an `int`, or a string that spells one.
    pub fn integer(&self, name: &str) -> Option<i32> {
        match self.get(name)? {
            Property::Integer(integer) => Some(*integer),
            Property::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// Returns a `float`, an `int`, or a string that spells one.
    pub fn number(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Number(number) => Some(*number),
            Property::Integer(integer) => Some(*integer as f32),
            Property::Text(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    /// Returns a `string` or a `file`.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(text) | Property::File(text) => Some(text),
            _ => None,
        }
    }

    /// Returns a `color`.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Property::Color(color) => Some(*color),
            _ => None,
        }
    }

    pub(super) fn new(properties: &tiled::Properties) -> Self {
        Self::default().overridden_by(properties)
    }

    pub(super) fn overridden_by(mut self, properties: &tiled::Properties) -> Self {
        self.0.extend(properties.iter().map(|(name, value)| (name.clone(), Property::new(value))));
        self
    }
}

impl Property {
    fn new(value: &PropertyValue) -> Self {
        match value {
            PropertyValue::BoolValue(flag) => Self::Flag(*flag),
            PropertyValue::IntValue(integer) => Self::Integer(*integer),
            PropertyValue::FloatValue(number) => Self::Number(*number),
            PropertyValue::StringValue(text) => Self::Text(text.clone()),
            PropertyValue::ColorValue(value) => Self::Color(color(*value)),
            PropertyValue::FileValue(path) => Self::File(path.clone()),
            PropertyValue::ObjectValue(id) => Self::Object(*id),
            PropertyValue::ListValue(items) => Self::List(items.iter().map(Self::new).collect()),
            PropertyValue::ClassValue { properties, .. } => Self::Class(Properties::new(properties)),
        }
    }
}

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}
