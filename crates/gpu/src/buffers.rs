//! What is sent to the device anew for each frame.

use std::num::NonZero;

use bytemuck::Pod;
use glam::{Affine3A, Mat4, Vec3};
use riser_frame::{Corner, Falloff, Frame, Light, Source};
use wgpu::*;

use crate::plan::Instance;

/// A buffer that grows to fit.
#[derive(Debug)]
pub struct Stream(pub Buffer);

impl Stream {
    fn new(device: &Device, usage: BufferUsages, size: u64) -> Self {
        Self(device.create_buffer(&BufferDescriptor {
            label: None,
            size,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    /// Writes items straight into the queue's memory.
    fn fill<T: Pod>(&mut self, device: &Device, queue: &Queue, items: impl ExactSizeIterator<Item = T>) {
        let Some(size) = NonZero::new((items.len() * size_of::<T>()) as u64) else { return };
        if size.get() > self.0.size() {
            *self = Self::new(device, self.0.usage(), size.get().next_power_of_two());
        }
        if let Some(mut staged) = queue.write_buffer_with(&self.0, 0, size) {
            for (item, at) in items.zip((0..).step_by(size_of::<T>())) {
                staged.slice(at..at + size_of::<T>()).copy_from_slice(bytemuck::bytes_of(&item));
            }
        }
    }
}

#[derive(Debug)]
pub struct Buffers {
    pub layout: BindGroupLayout,
    /// The scene, the palette, the lights and the corners.
    bound: [Stream; 4],
    pub instances: Stream,
}

impl Buffers {
    pub fn new(device: &Device) -> Self {
        const FIRST_SIZE: u64 = 4096;
        let entries = [0, 1, 2, 3].map(|binding| {
            let (visibility, ty) = match binding {
                0 => (ShaderStages::VERTEX_FRAGMENT, BufferBindingType::Uniform),
                _ => (ShaderStages::VERTEX, BufferBindingType::Storage { read_only: true }),
            };
            BindGroupLayoutEntry {
                binding,
                visibility,
                ty: BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
                count: None,
            }
        });
        let usages =
            [BufferUsages::UNIFORM, BufferUsages::STORAGE, BufferUsages::STORAGE, BufferUsages::STORAGE];
        Self {
            layout: device
                .create_bind_group_layout(&BindGroupLayoutDescriptor { label: None, entries: &entries }),
            bound: usages.map(|usage| Stream::new(device, usage, FIRST_SIZE)),
            instances: Stream::new(device, BufferUsages::VERTEX, FIRST_SIZE),
        }
    }

    pub fn upload(&mut self, device: &Device, queue: &Queue, frame: &Frame) -> BindGroup {
        let [scene, palette, lights, corners] = &mut self.bound;
        scene.fill(device, queue, [scene_of(frame)].into_iter());
        palette.fill(device, queue, frame.palette.iter().map(rows));
        lights.fill(device, queue, frame.lights.iter().map(light));
        corners.fill(device, queue, frame.quads.as_flattened().iter().map(corner));
        self.instances.fill(device, queue, frame.draws.iter().map(|draw| Instance::new(frame, draw)));
        let entries = [0, 1, 2, 3].map(|binding| BindGroupEntry {
            binding,
            resource: self.bound[binding as usize].0.as_entire_binding(),
        });
        device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}

fn rows(matrix: &Affine3A) -> [[f32; 4]; 3] {
    let matrix = Mat4::from(*matrix);
    [0, 1, 2].map(|row| matrix.row(row).into())
}

fn scene_of(frame: &Frame) -> [[f32; 4]; 6] {
    let (camera, [x, y, z]) = (frame.camera, rows(&frame.camera.view()));
    let (zoom, near) = (camera.spread(frame.size).recip(), camera.near.max(1e-3));
    let depth = near / (1.0 - near / camera.far);
    let (color, range) = frame.fog.map_or((Vec3::ZERO, [0.0; 4]), |fog| {
        (fog.color, [fog.start, 1.0 / (fog.end - fog.start), 0.0, 0.0])
    });
    [x, y, z, [zoom.x, zoom.y, depth, -depth / camera.far], color.extend(0.0).into(), range]
}

fn light(light: &Light) -> [[f32; 4]; 3] {
    let (source, [first, second]) = match light.source {
        Source::Towards(direction) => (direction.extend(0.0), [0.0; 2]),
        Source::At(position, Falloff::Polynomial { linear, quadratic }) => {
            (position.extend(1.0), [linear, quadratic])
        }
        Source::At(position, Falloff::Window { start, end }) => (position.extend(2.0), [start, end]),
    };
    [source, light.diffuse.extend(first), light.ambient.extend(second)].map(Into::into)
}

fn corner(&Corner { position, uv, color }: &Corner) -> [f32; 9] {
    [position.x, position.y, position.z, uv.x, uv.y, color.x, color.y, color.z, color.w]
}
