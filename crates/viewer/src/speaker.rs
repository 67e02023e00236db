//! Plays sound events.

use std::{cell::OnceCell, num::NonZero};

use riser::{export::Sound, scene::SoundCue};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source, buffer::SamplesBuffer};

/// A crowd's footsteps would drown each other.
const MOST_AT_ONCE: usize = 4;

/// The sound device is opened at the first sound, since an open one keeps the processor busy.
#[derive(Default)]
pub struct Speaker(OnceCell<Result<MixerDeviceSink, String>>);

impl Speaker {
    pub fn play(&self, cues: &[SoundCue]) -> Result<(), String> {
        for (cue, origin) in
            cues.iter().filter_map(|cue| Some((cue, cue.file.origin.as_ref()?))).take(MOST_AT_ONCE)
        {
            let sound = Sound::decode(origin.read().map_err(|error| error.to_string())?)
                .map_err(|error| format!("{origin}: {error}"))?;
            let (samples, rate) = sound.samples();
            let buffer = SamplesBuffer::new(
                NonZero::<u16>::MIN,
                NonZero::new(rate).unwrap_or(NonZero::<u32>::MIN),
                samples,
            );
            let device = self.0.get_or_init(|| {
                DeviceSinkBuilder::open_default_sink().map_err(|error| format!("no sound: {error}"))
            });
            device.as_ref()?.mixer().add(buffer.amplify(cue.style.gain).speed(cue.pitch.max(0.1)));
        }
        Ok(())
    }
}
