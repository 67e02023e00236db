//! Mixes sounds into one WAV file.

use std::{
    io::{self, Cursor, Write},
    time::Duration,
};

use symphonia::core::{errors::Error, formats::TrackType, io::MediaSourceStream};

const RATE: u32 = 44_100;

/// No more of a sound than this is decoded.
const MOST_SAMPLES: usize = 1 << 24;

/// A decoded sound, in one channel.
#[derive(Clone, Debug)]
pub struct Sound {
    samples: Vec<f32>,
    rate: u32,
}

impl Sound {
    /// Decodes WAV, MP3 or FLAC.
    pub fn decode(bytes: Vec<u8>) -> io::Result<Self> {
        Self::read(bytes).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
    }

    /// Its samples, and how many of them play in a second.
    pub fn samples(&self) -> (&[f32], u32) {
        (&self.samples, self.rate)
    }

    fn read(bytes: Vec<u8>) -> Result<Self, Error> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let mut file = symphonia::default::get_probe().probe(
            &Default::default(),
            source,
            Default::default(),
            Default::default(),
        )?;
        let codec =
            file.default_track(TrackType::Audio).and_then(|track| track.codec_params.as_ref()?.audio());
        let codec = codec.ok_or(Error::Unsupported("no audio track"))?;
        let mut decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
        let (mut sound, mut interleaved) = (Self { samples: Vec::new(), rate: RATE }, Vec::<f32>::new());
        while let Some(packet) = file.next_packet()?.filter(|_| sound.samples.len() < MOST_SAMPLES) {
            let decoded = decoder.decode(&packet)?;
            decoded.copy_to_vec_interleaved(&mut interleaved);
            let channels = decoded.spec().channels().count().max(1);
            sound
                .samples
                .extend(interleaved.chunks(channels).map(|all| all.iter().sum::<f32>() / channels as f32));
            sound.rate = decoded.spec().rate();
        }
        Ok(sound)
    }
}

/// A track of a fixed length, into which sounds are added.
#[derive(Clone, Debug)]
pub struct Mixer {
    track: Vec<f32>,
}

impl Mixer {
    /// Silence.
    pub fn new(length: Duration) -> Self {
        Self { track: vec![0.0; samples_in(length)] }
    }

    /// Adds a sound that begins at `start` and plays `pitch` times as fast as it was recorded.
    pub fn add(&mut self, sound: &Sound, start: Duration, gain: f32, pitch: f32) {
        let pace = f64::from(pitch.max(0.01)) * f64::from(sound.rate) / f64::from(RATE);
        for (index, mixed) in self.track.iter_mut().skip(samples_in(start)).enumerate() {
            let place = index as f64 * pace;
            let Some(&[before, after, ..]) = sound.samples.get(place as usize..) else { break };
            *mixed += (before + (after - before) * place.fract() as f32) * gain;
        }
    }

    /// Writes the track as 16-bit mono WAV, turned down if it would clip.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let peak = self.track.iter().fold(1.0, |peak, sample| sample.abs().max(peak));
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).map_err(io::Error::other)?;
        let mut levels = self.track.iter().map(|sample| (sample / peak * f32::from(i16::MAX)).round() as i16);
        levels
            .try_for_each(|level| writer.write_sample(level))
            .and_then(|()| writer.finalize())
            .map_err(io::Error::other)?;
        out.write_all(file.get_ref())
    }
}

fn samples_in(time: Duration) -> usize {
    (time.as_secs_f64() * f64::from(RATE)).round() as usize
}
