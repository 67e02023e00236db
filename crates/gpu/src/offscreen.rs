//! Pictures from a device that is found for the purpose.

use pollster::block_on;
use riser_frame::{Frame, Image};
use wgpu::*;

use crate::{Painter, retained::describe};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Why the GPU cannot draw.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is no driver.
    #[error(
        "no GPU was found. Install a Vulkan, Metal or DirectX 12 driver (on Debian, mesa-vulkan-drivers works without a \
         card), or draw on the CPU"
    )]
    NoAdapter,
    /// The anti-aliasing is not one that every device has.
    #[error("the GPU draws with 1 or 4 samples, not {0}")]
    Samples(u32),
    /// The device refused, or was lost.
    #[error("the GPU failed: {0}")]
    Device(String),
}

fn failed(cause: impl ToString) -> Error {
    Error::Device(cause.to_string())
}

/// Draws frames into images.
#[derive(Debug)]
pub struct Offscreen {
    device: Device,
    queue: Queue,
    painter: Painter,
    adapter: String,
}

impl Offscreen {
    /// Opens the best adapter, or the one that wgpu's environment variables name.
    pub fn new(samples: u32) -> Result<Self, Error> {
        if !matches!(samples, 1 | 4) {
            return Err(Error::Samples(samples));
        }
        let instance = Instance::new(InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = block_on(util::initialize_adapter_from_env_or_default(&instance, None))
            .map_err(|_| Error::NoAdapter)?;
        let wishes = DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&wishes)).map_err(failed)?;
        Ok(Self {
            painter: Painter::new(&device, &queue, FORMAT, samples),
            device,
            queue,
            adapter: adapter.get_info().name,
        })
    }

    /// The name of the adapter.
    pub fn adapter(&self) -> &str {
        &self.adapter
    }

    /// Its device, for [`submit`](Self::submit) to be waited on.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Starts drawing a frame into a new texture, and also returns the number of draw calls.
    pub fn submit(&mut self, frame: &Frame) -> (Texture, usize) {
        let target = self.device.create_texture(&describe(
            frame.size,
            FORMAT,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        ));
        let calls = self.painter.draw(frame, &target.create_view(&Default::default()));
        (target, calls)
    }

    /// Draws `frame` into `picture`, as the CPU back end does.
    pub fn draw(&mut self, frame: &Frame, picture: &mut Image) -> Result<(), Error> {
        let guards = [ErrorFilter::OutOfMemory, ErrorFilter::Validation]
            .map(|filter| self.device.push_error_scope(filter));
        let (target, _) = self.submit(frame);
        let stride = (frame.size.width() * 4).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        let copy = self.copy_out(&target, stride);
        let faults: Vec<_> = guards.into_iter().rev().filter_map(|guard| block_on(guard.pop())).collect();
        if let Some(fault) = faults.first() {
            return Err(failed(fault));
        }

        copy.map_async(MapMode::Read, .., |_| {});
        self.device.poll(PollType::wait_indefinitely()).map_err(failed)?;
        let bytes = copy.get_mapped_range(..).map_err(failed)?;
        let pixels = picture.reset(frame.size);
        for (row, copied) in pixels.chunks_mut(frame.size.width() as usize).zip(bytes.chunks(stride as usize))
        {
            row.copy_from_slice(&copied.as_chunks().0[..row.len()]);
        }
        if frame.background.is_none() {
            pixels.iter_mut().for_each(straighten);
        }
        Ok(())
    }

    fn copy_out(&self, target: &Texture, stride: u32) -> Buffer {
        let (size, usage) =
            (u64::from(stride) * u64::from(target.height()), BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let buffer = self.device.create_buffer(&BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer
    }
}

/// Divides colour by alpha, first raising alpha to the brightest channel so that added light survives.
fn straighten(pixel: &mut [u8; 4]) {
    let alpha = pixel.iter().fold(0, |most, &channel| channel.max(most));
    *pixel = pixel.map(|channel| (f32::from(channel) * 255.0 / f32::from(alpha.max(1)) + 0.5) as u8);
    pixel[3] = alpha;
}
