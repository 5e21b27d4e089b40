//! Opens an audio file and reads its header and tags, without decoding any sound.

use std::io::{ErrorKind, Seek};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_AAC, CODEC_ID_ALAC, CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::StandardTag;
use symphonia::core::packet::Packet;
use symphonia::default::{get_codecs, get_probe};

use super::codec::Codec;
use super::{BadAudio, Reader, Start, mp3, mp4, wrapping};

const SAMPLE_RATES: RangeInclusive<u32> = 8000..=384_000;

/// An audio file whose header has been read.
pub struct Container {
    pub(super) reader: Box<dyn FormatReader>,
    pub(super) track: u32,
    pub(super) codec: AudioCodecParameters,
    pub(super) sample_rate: u32,
    /// The timestamps in a second. Only an MP4's may differ from its sample rate.
    time_scale: u32,
    /// The offset from a timestamp to the time since the start.
    shift: i64,
    /// The timestamp of the end.
    end: Option<i64>,
    /// An MP3 without a tag only has its bit rate to go by.
    pub(super) end_is_estimated: bool,
}

impl Container {
    /// Reads the header, and refuses a file that cannot be decoded.
    pub fn open(mut file: Reader, start: Start) -> Result<Self, BadAudio> {
        let unknown = || BadAudio::new("it is not Vorbis, Opus, MP3, AAC, ALAC, FLAC, WAV or AIFF audio");
        let unreadable = BadAudio::unreadable;
        if !wrapping::unwrap(&mut file).map_err(unreadable)? {
            return Err(unknown());
        }
        let opens_with_silence =
            start == Start::AsInStepMania && mp3::opens_with_silent_block(&mut file).map_err(unreadable)?;
        let mp4_delay = mp4::delay(&mut file);
        file.rewind().map_err(unreadable)?;
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let reader =
            guarded(|| get_probe().probe(&Hint::new(), stream, Default::default(), Default::default()))
                .map_err(|error| match error {
                    Error::Unsupported(_) => unknown(),
                    error => damaged(&error),
                })?;

        let track = reader.default_track(TrackType::Audio).ok_or_else(unknown)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(unknown)?.clone();
        let sample_rate = if [CODEC_ID_AAC, CODEC_ID_ALAC, CODEC_ID_OPUS].contains(&codec.codec) {
            // Their decoders refuse some kinds of them, which a scan must find out.
            let decoder = guarded(|| Codec::new(&codec, true)).map_err(|error| match error {
                Error::Unsupported(_) if codec.codec == CODEC_ID_AAC => {
                    BadAudio::new("it is HE-AAC or surround AAC, which cannot be decoded; convert it")
                }
                error => damaged(&error),
            })?;
            decoder.sample_rate()
        } else {
            get_codecs().get_audio_decoder(codec.codec).ok_or_else(unknown)?;
            codec.sample_rate
        };
        let sample_rate = sample_rate.unwrap_or(0);
        if !SAMPLE_RATES.contains(&sample_rate) {
            return Err(BadAudio::new(format_args!(
                "its sample rate, {sample_rate} Hz, is not from 8 to 384 kHz"
            )));
        }
        let is_mp3 = codec.codec == CODEC_ID_MP3;
        // An Ogg that was cut from a longer stream does not count from 0.
        let first = track.start_ts.get().max(0);
        let shift = match codec.codec {
            CODEC_ID_MP3 if mp4_delay.is_none() => {
                mp3::shift(start, track.delay, opens_with_silence, sample_rate)
            }
            CODEC_ID_OPUS => -first - i64::from(mp4_delay.or(track.delay).unwrap_or(0)),
            _ => -first - i64::from(mp4_delay.unwrap_or(0)),
        };
        let time_scale =
            track.time_base.map_or(sample_rate, |base| (base.denom.get() / base.numer.get()).max(1));
        let length = track.num_frames.or(track.duration.map(|duration| duration.get()));
        let end = length.filter(|&length| length > 0).map(|length| first.saturating_add_unsigned(length));
        let end_is_estimated = is_mp3 && track.delay.is_none();
        let track = track.id;
        Ok(Self { reader, track, codec, sample_rate, time_scale, shift, end, end_is_estimated })
    }

    /// Returns the number of frames from the start to `timestamp`.
    pub(super) fn frame_at(&self, timestamp: i64) -> i64 {
        timestamp.saturating_add(self.shift).saturating_mul(self.sample_rate.into())
            / i64::from(self.time_scale)
    }

    pub(super) fn timestamp_of(&self, frame: i64) -> i64 {
        (frame.saturating_mul(self.time_scale.into()) / i64::from(self.sample_rate))
            .saturating_sub(self.shift)
    }

    /// Returns the next packet of the audio. A file that was cut short ends where it was cut, and a chain at its first
    /// link.
    pub(super) fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            match guarded(|| self.reader.next_packet()) {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
                Err(Error::ResetRequired) => return Ok(None),
                other => return other,
            }
        }
    }

    /// Returns the length in frames that the header gives or hints at.
    pub(super) fn frames(&self) -> Option<u64> {
        Some(self.frame_at(self.end?).max(0).unsigned_abs())
    }

    /// Returns the length in seconds that the header gives or hints at.
    pub fn seconds(&self) -> Option<f64> {
        Some(self.frames()? as f64 / f64::from(self.sample_rate))
    }

    /// Returns the length in seconds, and reads the whole file for it if the header only hints at it.
    pub fn into_exact_seconds(mut self) -> Option<f64> {
        if self.end_is_estimated || self.end.is_none() {
            while let Ok(Some(packet)) = self.next_packet() {
                self.end = Some(packet.pts.get().saturating_add_unsigned(packet.block_dur().get()));
            }
        }
        self.seconds()
    }

    /// Returns the title and the artist, which are empty if no tag gives them.
    pub fn names(&mut self) -> (String, String) {
        let mut title = String::new();
        let mut artist = String::new();
        let mut log = self.reader.metadata();
        while let Some(revision) = log.current() {
            let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
            for tag in revision.media.tags.iter().chain(of_tracks) {
                let (name, text) = match &tag.std {
                    Some(StandardTag::TrackTitle(text)) => (&mut title, text),
                    Some(StandardTag::Artist(text)) => (&mut artist, text),
                    _ => continue,
                };
                // An MP3 may have both kinds of tag, and the older cuts names short.
                if text.trim().len() > name.len() {
                    text.trim().clone_into(name);
                }
            }
            if log.pop().is_none() {
                break;
            }
        }
        (title, artist)
    }
}

/// Turns a panic into an error. Symphonia can panic on a damaged file, which must not end the game or a scan.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or(Err(Error::LimitError("it cannot be decoded")))
}

pub(super) fn damaged(error: &Error) -> BadAudio {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            BadAudio::new("the audio is cut short")
        }
        Error::IoError(error) => BadAudio::unreadable(error),
        _ => BadAudio::new(format_args!("the audio is damaged: {error}")),
    }
}
