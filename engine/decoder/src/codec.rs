//! Turns packets into samples. Symphonia has every decoder but Opus's.

use opus_rs::multistream::{ChannelMappingTable, MultistreamDecoder};
use symphonia::core::codecs::audio::well_known::CODEC_ID_OPUS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::packet::Packet;

const OPUS_RATE: i32 = 48_000;
/// An Opus packet lasts 120 ms at most.
const MAX_OPUS_FRAMES: usize = 5760;

pub enum Codec {
    Symphonia(Box<dyn AudioDecoder>),
    Opus(Box<Opus>),
}

impl Codec {
    /// With `trims`, what a packet marks as padding is dropped.
    pub fn new(parameters: &AudioCodecParameters, trims: bool) -> Result<Self, Error> {
        if parameters.codec == CODEC_ID_OPUS {
            let opus = parameters.extra_data.as_deref().and_then(Opus::new);
            return Ok(Self::Opus(opus.ok_or(Error::DecodeError("its Opus header is wrong"))?.into()));
        }
        let options = AudioDecoderOptions::default().gapless(trims);
        symphonia::default::get_codecs().make_audio_decoder(parameters, &options).map(Self::Symphonia)
    }

    /// Returns the sample rate, if the decoder knows it. It knows better than the container does.
    pub fn sample_rate(&self) -> Option<u32> {
        match self {
            Self::Symphonia(decoder) => decoder.codec_params().sample_rate,
            Self::Opus(_) => Some(OPUS_RATE.unsigned_abs()),
        }
    }

    /// Replaces `planes` with the packet's samples, one plane for each channel.
    pub fn decode(&mut self, packet: &Packet, planes: &mut Vec<Vec<f32>>) -> Result<(), Error> {
        match self {
            Self::Symphonia(decoder) => decoder.decode(packet).map(|sound| sound.copy_to_vecs_planar(planes)),
            Self::Opus(opus) => opus.decode(packet, planes),
        }
    }

    /// Forgets the packets so far, after a seek.
    pub fn reset(&mut self) {
        match self {
            Self::Symphonia(decoder) => decoder.reset(),
            Self::Opus(opus) => {
                if let Some(fresh) = Opus::new(&opus.header) {
                    **opus = fresh;
                }
            }
        }
    }
}

pub struct Opus {
    header: Vec<u8>,
    decoder: MultistreamDecoder,
    channels: usize,
    gain: f32,
    interleaved: Vec<f32>,
}

impl Opus {
    /// Takes the `OpusHead` of RFC 7845.
    fn new(header: &[u8]) -> Option<Self> {
        let &[_, channels @ 1..=8, _, _, _, _, _, _, gain_0, gain_1, family, ref mapping @ ..] =
            header.strip_prefix(b"OpusHead")?
        else {
            return None;
        };
        let table = match (family, channels) {
            (0, 1) => ChannelMappingTable::parse(1, 1, &[1, 0, 0]),
            (0, 2) => ChannelMappingTable::parse(1, 2, &[1, 1, 0, 1]),
            _ => ChannelMappingTable::parse(family, channels, mapping),
        };
        // An MP4 has the numbers the other way round from an Ogg, and its version is 0.
        let gain = if header[8] == 0 { i16::from_be_bytes } else { i16::from_le_bytes }([gain_0, gain_1]);
        Some(Self {
            header: header.to_owned(),
            decoder: MultistreamDecoder::new(OPUS_RATE, table?).ok()?,
            channels: channels.into(),
            gain: 10f32.powf(f32::from(gain) / (20.0 * 256.0)),
            interleaved: vec![0.0; MAX_OPUS_FRAMES * usize::from(channels)],
        })
    }

    fn decode(&mut self, packet: &Packet, planes: &mut Vec<Vec<f32>>) -> Result<(), Error> {
        let frames = self
            .decoder
            .decode(&packet.data, MAX_OPUS_FRAMES, &mut self.interleaved)
            .map_err(Error::DecodeError)?;
        let kept = frames.saturating_sub(packet.trim_end.get() as usize);
        planes.resize(self.channels, Vec::new());
        for (channel, plane) in planes.iter_mut().enumerate() {
            let samples = self.interleaved.iter().skip(channel).step_by(self.channels);
            plane.clear();
            plane.extend(
                samples.take(kept).skip(packet.trim_start.get() as usize).map(|sample| sample * self.gain),
            );
        }
        // Surround sound has its centre between its left and its right.
        if matches!(self.channels, 3 | 5..) {
            planes.swap(1, 2);
        }
        Ok(())
    }
}
