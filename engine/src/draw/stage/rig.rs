//! Reads a rig file, which says where a puppet's parts are. `docs/stage.md` has the format.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::VIEWPORT;

/// The largest that each kind of puppet may be.
const KINDS: [(&str, UVec2); 5] = [
    ("hero", uvec2(124, 300)),
    ("foe", uvec2(124, 300)),
    ("mini-boss", uvec2(248, 400)),
    ("boss", uvec2(372, 480)),
    ("prop", VIEWPORT),
];
const MAX_PARTS: usize = 256;
const HEADING: &str = "expected `puppet KIND WxH anchor X,Y`";
const PART: &str = "expected `part NAME WxH from X,Y at X,Y pivot X,Y [parent NAME] [hidden]`";

/// A line's number, and what is wrong with it.
type Fault = (usize, String);

#[derive(Debug)]
pub(super) struct Rig {
    pub size: UVec2,
    pub anchor: Vec2,
    pub bones: Vec<Bone>,
}

#[derive(Debug)]
pub(super) struct Bone {
    pub name: String,
    pub size: UVec2,
    /// Its top left corner in the sheet.
    pub from: UVec2,
    /// Its top left corner in the puppet at rest.
    pub at: UVec2,
    pub pivot: Vec2,
    pub parent: Option<usize>,
    pub is_hidden: bool,
}

impl Rig {
    /// `sheet` is the size of the picture that holds the parts.
    pub fn parse(text: &str, sheet: UVec2) -> Result<Self, Fault> {
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines = numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let (first, version) = lines.next().unwrap_or((1, ""));
        if version != "format 1" {
            return Err((first, "expected `format 1`".to_owned()));
        }
        let (number, heading) = lines.next().unwrap_or((first + 1, ""));
        let mut rig = Self::from_heading(heading).map_err(|cause| (number, cause))?;

        let mut parents = Vec::new();
        for (number, line) in lines {
            let (bone, parent) = Bone::parse(line).ok_or((number, PART.to_owned()))?;
            rig.add(bone, sheet).map_err(|cause| (number, cause))?;
            parents.push((number, parent));
        }
        for (index, (number, parent)) in parents.into_iter().enumerate() {
            let Some(parent) = parent else { continue };
            rig.attach(index, parent).map_err(|cause| (number, cause))?;
        }
        if rig.bones.is_empty() { Err((number + 1, PART.to_owned())) } else { Ok(rig) }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.name == name)
    }

    /// A bone, its parent, and so on up.
    pub fn chain(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.bones[index].parent)
    }

    fn from_heading(line: &str) -> Result<Self, String> {
        let ["puppet", kind, size, "anchor", anchor] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(HEADING.to_owned());
        };
        let (size, anchor) = pair(size, 'x').zip(point(anchor)).ok_or(HEADING)?;
        let (_, limit) = (KINDS.iter().find(|(name, _)| *name == kind))
            .ok_or(format!("`{kind}` is not one of hero, foe, mini-boss, boss and prop"))?;
        if size.cmpgt(*limit).any() {
            return Err(format!(
                "a {kind} is at most {} × {}, not {} × {}",
                limit.x, limit.y, size.x, size.y
            ));
        }
        Ok(Self { size, anchor, bones: Vec::new() })
    }

    fn add(&mut self, bone: Bone, sheet: UVec2) -> Result<(), String> {
        let leaves = |corner: UVec2, area| corner.saturating_add(bone.size).cmpgt(area).any();
        let fault = match () {
            _ if self.bones.len() == MAX_PARTS => "is one more than the 256 parts that a puppet can have",
            _ if self.find(&bone.name).is_some() => "is the name of an earlier part",
            _ if bone.size.min_element() == 0 => "has no pixels",
            _ if leaves(bone.from, sheet) => "reaches outside the picture",
            _ if leaves(bone.at, self.size) => "reaches outside the puppet",
            _ => {
                self.bones.push(bone);
                return Ok(());
            }
        };
        Err(format!("`{}` {fault}", bone.name))
    }

    fn attach(&mut self, index: usize, name: &str) -> Result<(), String> {
        let parent = self.find(name).ok_or(format!("there is no part `{name}` to be a parent"))?;
        if self.chain(parent).any(|ancestor| ancestor == index) {
            return Err(format!("`{}` hangs from itself", self.bones[index].name));
        }
        self.bones[index].parent = Some(parent);
        Ok(())
    }
}

impl Bone {
    /// Returns the bone, and its parent's name.
    fn parse(line: &str) -> Option<(Self, Option<&str>)> {
        let words: Vec<_> = line.split_whitespace().collect();
        let ["part", name, size, "from", from, "at", at, "pivot", pivot, ref rest @ ..] = words[..] else {
            return None;
        };
        let (parent, is_hidden) = match *rest {
            [] => (None, false),
            ["hidden"] => (None, true),
            ["parent", parent] => (Some(parent), false),
            ["parent", parent, "hidden"] => (Some(parent), true),
            _ => return None,
        };
        let size = pair(size, 'x')?;
        let from = pair(from, ',')?;
        let at = pair(at, ',')?;
        let pivot = point(pivot)?;
        Some((Self { name: name.to_owned(), size, from, at, pivot, parent: None, is_hidden }, parent))
    }
}

fn pair(text: &str, separator: char) -> Option<UVec2> {
    let (x, y) = text.split_once(separator)?;
    Some(uvec2(x.parse().ok()?, y.parse().ok()?))
}

fn point(text: &str) -> Option<Vec2> {
    let (x, y) = text.split_once(',')?;
    Some(vec2(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
}
