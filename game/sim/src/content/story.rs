//! What the characters say, read from `assets/content/story.txt`.

use crate::parse::{ParseError, numbered_lines, quoted, unknown};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Story {
    pub speakers: Vec<Speaker>,
    pub scenes: Vec<StoryScene>,
    pub credits: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Speaker {
    /// The name of her portrait.
    pub name: String,
    pub title: String,
}

#[derive(Debug, PartialEq, Eq)]
pub struct StoryScene {
    pub name: String,
    pub lines: Vec<StoryLine>,
}

/// Both numbers are places in lists: [`Story::speakers`] and [`StoryLine::MOODS`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoryLine {
    pub speaker: usize,
    pub mood: usize,
    pub words: String,
}

impl StoryLine {
    pub const MOODS: [&str; 5] = ["calm", "glad", "cross", "shocked", "sad"];
    /// The most characters that fit the dialogue box.
    pub const LONGEST: usize = 150;
}

impl Story {
    const MOST_NAMES: usize = 1000;

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut story = Self::default();
        for (number, line) in
            numbered_lines(text, 2)?.filter(|(_, it)| !it.is_empty() && !it.starts_with('#'))
        {
            story.add(line).map_err(|cause| ParseError::new(number, cause))?;
        }
        Ok(story)
    }

    pub fn scene(&self, name: &str) -> Option<&StoryScene> {
        self.scenes.iter().find(|scene| scene.name == name && !scene.lines.is_empty())
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        match (line.split_once(' '), line.split_once(": ")) {
            (Some(("speaker" | "scene", _)), _)
                if self.speakers.len() + self.scenes.len() >= Self::MOST_NAMES =>
            {
                return Err(format!("there are at most {} speakers and scenes", Self::MOST_NAMES));
            }
            (Some(("speaker", rest)), _) => {
                let (name, title) = rest.split_once(' ').ok_or("expected `speaker NAME TITLE`")?;
                self.speakers.push(Speaker { name: name.to_owned(), title: title.to_owned() });
            }
            (Some(("credit", words)), _) => self.credits.push(words.to_owned()),
            (Some(("scene", name)), _) if self.scenes.iter().any(|scene| scene.name == name) => {
                return Err(format!("there is a scene {} already", quoted(name)));
            }
            (Some(("scene", name)), _) => {
                self.scenes.push(StoryScene { name: name.to_owned(), lines: Vec::new() })
            }
            (_, Some((subject, words))) => {
                let line = self.line(subject, words)?;
                self.scenes.last_mut().ok_or("a line must come after `scene NAME`")?.lines.push(line);
            }
            _ => {
                return Err(
                    "expected `speaker NAME TITLE`, `credit WORDS`, `scene NAME` or `SPEAKER MOOD: WORDS`"
                        .to_owned(),
                );
            }
        }
        Ok(())
    }

    /// Reads a line whose `subject` is `SPEAKER MOOD`.
    pub fn line(&self, subject: &str, words: &str) -> Result<StoryLine, String> {
        let (name, mood) = subject.split_once(' ').unwrap_or((subject, ""));
        let names = || self.speakers.iter().map(|speaker| &speaker.name);
        if words.chars().count() > StoryLine::LONGEST {
            return Err(format!("a line has at most {} characters", StoryLine::LONGEST));
        }
        Ok(StoryLine {
            speaker: names().position(|it| it == name).ok_or_else(|| unknown("a speaker", name, names()))?,
            mood: StoryLine::MOODS
                .iter()
                .position(|&it| it == mood)
                .ok_or_else(|| unknown("a mood", mood, StoryLine::MOODS))?,
            words: words.to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_names_its_line_and_cause() {
        let long = format!("junko calm: {}", "é".repeat(StoryLine::LONGEST + 1));
        for (line, cause) in [
            ("jnuko calm: Hello", "the nearest is `junko`"),
            ("junko clam: Hello", "the nearest is `calm`"),
            ("scene one", "already"),
            ("Hello", "expected"),
            (&long, "at most 150"),
        ] {
            let fault = Story::parse(&format!("speaker junko Junko\nscene one\n{line}")).unwrap_err();
            assert!(fault.line == 3 && fault.cause.contains(cause), "{fault:?}");
        }
    }
}
