//! What draws the picture.

use anyhow::Result;
use clap::ValueEnum;
use riser::{Renderer, raster::Samples};

#[derive(Clone, Copy, ValueEnum)]
pub enum Backend {
    Cpu,
    Gpu,
}

impl Backend {
    pub fn renderer(self, samples: Samples, threads: usize) -> Result<Renderer> {
        match self {
            Self::Cpu => Ok(Renderer::new(samples, threads)),
            #[cfg(feature = "gpu")]
            Self::Gpu => Ok(Renderer::on(Gpu(riser_gpu::Offscreen::new(samples.count() as u32)?))),
            #[cfg(not(feature = "gpu"))]
            Self::Gpu => anyhow::bail!(
                "this build has no GPU back end; build it with `--features gpu`, or draw on the CPU"
            ),
        }
    }
}

#[cfg(feature = "gpu")]
#[derive(Debug)]
struct Gpu(riser_gpu::Offscreen);

#[cfg(feature = "gpu")]
impl riser::Backend for Gpu {
    fn draw(
        &mut self,
        frames: &[riser::frame::Frame],
        pictures: &mut [riser::frame::Image],
    ) -> std::io::Result<()> {
        frames
            .iter()
            .zip(pictures)
            .try_for_each(|(frame, picture)| self.0.draw(frame, picture))
            .map_err(std::io::Error::other)
    }
}
