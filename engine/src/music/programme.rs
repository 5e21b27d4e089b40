//! The tempo map: which score plays on each beat, and how fast.

use super::{Beat, Recording, Score, Seconds, Tempo};

/// How many scores stay at hand for effects that were cued before a later score was given.
const SCORES_KEPT: usize = 8;
/// A margin that exceeds any rounding error, in beats or in seconds.
const EPSILON: f64 = 1e-6;

/// Numbers the scores of a programme, in the order they were given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Track(usize);

/// One score at one tempo, until the next span begins.
#[derive(Debug, Clone)]
pub struct Span {
    pub start: Beat,
    pub time: Seconds,
    pub tempo: Tempo,
    pub track: Track,
    pub score: Score,
    /// The beat on which the score began.
    pub score_start: Beat,
}

impl Span {
    /// Returns its recording, the place in that at `time`, and how many of its seconds pass in one of ours.
    pub fn recording_at(&self, time: Seconds) -> Option<(&Recording, Seconds, f64)> {
        let recording = self.score.recording.as_ref()?;
        let speed = self.tempo.bpm() / recording.tempo().bpm();
        let start = recording.time_of(self.within(self.start));
        Some((recording, Seconds(start.0 + (time.0 - self.time.0) * speed), speed))
    }

    /// A recording's tempo can change within the span.
    pub fn tempo_at(&self, beat: Beat) -> Tempo {
        let heard =
            |(recording, _, speed): (&Recording, _, f64)| recording.beats.bpm_at(self.within(beat)) * speed;
        self.recording_at(self.time).map(heard).map_or(self.tempo, Tempo::nearest)
    }

    fn beat_at(&self, time: Seconds) -> Beat {
        match self.recording_at(time) {
            Some((recording, place, _)) => Beat(self.score_start.0 + recording.beats.beat_at(place).0),
            None => Beat(self.start.0 + self.tempo.beat_at(Seconds(time.0 - self.time.0)).0),
        }
    }

    fn time_of(&self, beat: Beat) -> Seconds {
        let since = match self.recording_at(self.time) {
            Some((recording, start, speed)) => (recording.time_of(self.within(beat)).0 - start.0) / speed,
            None => self.tempo.time_of(Beat(beat.0 - self.start.0)).0,
        };
        Seconds(self.time.0 + since)
    }

    /// Counts `beat` from the score's start.
    fn within(&self, beat: Beat) -> Beat {
        Beat(beat.0 - self.score_start.0)
    }

    /// Returns the bar line that `round` takes `beat` to.
    fn bar_line(&self, beat: Beat, round: fn(f64) -> f64) -> Beat {
        let bar = f64::from(self.score.beats_per_bar);
        Beat(self.score_start.0 + round(self.within(beat).0 / bar).max(0.0) * bar)
    }
}

/// Converts between beats and the seconds of music played. Only its future can be changed.
#[derive(Debug, Clone)]
pub struct Programme {
    /// In order, and never empty. The first also covers all that comes before it.
    spans: Vec<Span>,
    repertoire: Vec<(Track, Score)>,
}

impl Programme {
    /// Creates a programme in which `score` plays for ever from beat 0.
    pub fn new(score: Score) -> Self {
        let start = Beat(0.0);
        let track = Track(0);
        let tempo = score.tempo;
        let span = Span { start, time: Seconds(0.0), tempo, track, score: score.clone(), score_start: start };
        Self { spans: vec![span], repertoire: vec![(track, score)] }
    }

    pub fn beat_at(&self, time: Seconds) -> Beat {
        self.span_where(|span| span.time <= time).0.beat_at(time)
    }

    /// Returns the first beat from `time` on. In a stop it is just past the beat that has fallen already.
    pub fn first_beat_from(&self, time: Seconds) -> Beat {
        let beat = self.beat_at(time);
        Beat(if self.time_of(beat).0 < time.0 - EPSILON { beat.0 + EPSILON } else { beat.0 })
    }

    pub fn time_of(&self, beat: Beat) -> Seconds {
        self.span_at(beat).time_of(beat)
    }

    pub fn span_at(&self, beat: Beat) -> &Span {
        self.span_where(|span| span.start <= beat).0
    }

    /// Returns the last span that `has_begun`, and the one after it.
    pub fn span_where(&self, has_begun: impl FnMut(&Span) -> bool) -> (&Span, Option<&Span>) {
        let (_, span, next) = self.spans_around(has_begun);
        (span, next)
    }

    /// Returns the last span that `has_begun`, between the one before it and the one after it.
    pub fn spans_around(
        &self,
        has_begun: impl FnMut(&Span) -> bool,
    ) -> (Option<&Span>, &Span, Option<&Span>) {
        let index = self.spans.partition_point(has_begun).saturating_sub(1);
        (self.spans[..index].last(), &self.spans[index], self.spans.get(index + 1))
    }

    /// Returns the track that was given last, whether or not it has begun.
    pub fn last_track(&self) -> Track {
        self.spans[self.spans.len() - 1].track
    }

    /// Returns a track's score, unless many have been given since.
    pub fn score(&self, track: Track) -> Option<&Score> {
        self.repertoire.iter().find(|(known, _)| *known == track).map(|(_, score)| score)
    }

    /// Changes the tempo on the first bar line from `earliest` on, and returns that line.
    pub fn set_tempo(&mut self, tempo: Tempo, earliest: Beat) -> Beat {
        let span = self.open_span(earliest);
        span.tempo = tempo;
        span.start
    }

    /// Starts `score` on the first bar line from `earliest` on, and returns that line.
    pub fn play(&mut self, score: Score, earliest: Beat) -> Beat {
        let track = self.add_track(&score);
        let span = self.open_span(earliest);
        *span = Span { tempo: score.tempo, track, score, score_start: span.start, ..*span };
        span.start
    }

    /// Joins `score` at `earliest`, as if it had started on the bar line before that, and returns that line.
    pub fn cut_to(&mut self, score: Score, earliest: Beat) -> Beat {
        let track = self.add_track(&score);
        let time = self.time_of(earliest);
        self.spans.truncate(self.spans.partition_point(|span| span.start < earliest).max(1));
        let score_start = self.span_at(earliest).bar_line(earliest, f64::floor);
        self.spans.push(Span { start: earliest, time, tempo: score.tempo, track, score, score_start });
        score_start
    }

    /// Mutes the instruments that `words` name from the first bar line from `earliest` on, and returns that line.
    pub fn mute(&mut self, words: &[&str], earliest: Beat) -> Beat {
        let span = self.open_span(earliest);
        span.score = span.score.muting(words);
        span.start
    }

    /// Forgets the spans that were over by `time`.
    pub fn forget_before(&mut self, time: Seconds) {
        let begun = self.spans.partition_point(|span| span.time <= time);
        self.spans.drain(..begun.saturating_sub(1));
    }

    fn add_track(&mut self, score: &Score) -> Track {
        let track = Track(self.last_track().0 + 1);
        if self.repertoire.len() == SCORES_KEPT {
            self.repertoire.remove(0);
        }
        self.repertoire.push((track, score.clone()));
        track
    }

    /// Returns a last span that starts on a bar line, no sooner than `earliest`, adding one if need be.
    fn open_span(&mut self, earliest: Beat) -> &mut Span {
        let last = &self.spans[self.spans.len() - 1];
        // The first span is never open, since it also times the lead-in.
        let start = last.bar_line(Beat(earliest.0.max(last.start.0)), f64::ceil);
        if self.spans.len() == 1 || last.start < start {
            self.spans.push(Span { start, time: self.time_of(start), ..last.clone() });
        }
        let last = self.spans.len() - 1;
        &mut self.spans[last]
    }
}
