//! Records and submits a frame.

use std::sync::Arc;

use riser_frame::{Draw, Frame, Geometry, Mesh, Size, Texture, UvSource};
use wgpu::*;

use crate::{
    buffers::Buffers,
    pipeline::{DEPTH_FORMAT, Key, Pipelines, Shape},
    plan::{is_flat, share_a_call},
    retained::{Copies, DeviceMesh, DeviceTexture, describe},
};

/// Draws frames with a device that you own.
#[derive(Debug)]
pub struct Painter {
    device: Device,
    queue: Queue,
    format: TextureFormat,
    samples: u32,
    buffers: Buffers,
    pipelines: Pipelines,
    texture_layout: BindGroupLayout,
    meshes: Copies<Mesh, DeviceMesh>,
    textures: Copies<Texture, DeviceTexture>,
    white: Arc<Texture>,
    attachments: Option<Attachments>,
}

#[derive(Clone, Debug)]
struct Attachments {
    size: Size,
    depth: TextureView,
    multisampled: Option<TextureView>,
}

impl Painter {
    /// A painter for targets of `format`, with `samples` in each pixel; every device has 1 and 4.
    ///
    /// Colours are mixed in gamma space, as in the games, so the format should not be an sRGB one.
    pub fn new(device: &Device, queue: &Queue, format: TextureFormat, samples: u32) -> Self {
        let (buffers, texture_layout) = (Buffers::new(device), DeviceTexture::layout(device));
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            samples,
            pipelines: Pipelines::new(device, [&buffers.layout, &texture_layout], format, samples),
            buffers,
            texture_layout,
            meshes: Copies::default(),
            textures: Copies::default(),
            white: Arc::new(Texture::flat([255; 4])),
            attachments: None,
        }
    }

    /// Clears a `target` of the frame's size, submits the frame, and returns the number of draw calls.
    /// Without a background, the target's colours are left multiplied by their alpha.
    pub fn draw(&mut self, frame: &Frame, target: &TextureView) -> usize {
        self.meshes.forget_dead();
        self.textures.forget_dead();
        let scene = self.buffers.upload(&self.device, &self.queue, frame);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = self.attachments(frame.size).begin(&mut encoder, frame, target);
        pass.set_bind_group(0, &scene, &[]);
        pass.set_vertex_buffer(0, self.buffers.instances.0.slice(..));
        let (mut first, mut calls) = (0, 0);
        for run in frame.draws.chunk_by(share_a_call) {
            calls += self.call(&mut pass, &run[0], first..first + run.len() as u32);
            first += run.len() as u32;
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        calls
    }

    fn call(&mut self, pass: &mut RenderPass, draw: &Draw, instances: std::ops::Range<u32>) -> usize {
        let Self { device, queue, pipelines, .. } = self;
        let texture = self.textures.get(if is_flat(draw) { &self.white } else { &draw.texture }, |it| {
            DeviceTexture::new(device, queue, it)
        });
        pass.set_bind_group(1, texture.binding(device, &self.texture_layout, draw.wrap), &[]);
        match &draw.geometry {
            Geometry::Quads { quads, .. } => {
                pass.set_pipeline(pipelines.get(device, Key::new(Shape::Quads, &draw.state)));
                pass.draw(0..6 * quads.len() as u32, instances);
                1
            }
            Geometry::Mesh { mesh, uv, .. } => {
                let mesh = self.meshes.get(mesh, |it| DeviceMesh::new(device, it));
                for (topology, indices) in &mesh.parts {
                    pass.set_pipeline(pipelines.get(device, Key::new(Shape::Mesh(*topology), &draw.state)));
                    pass.set_vertex_buffer(1, mesh.vertices.slice(..));
                    pass.set_vertex_buffer(
                        2,
                        mesh.uv_sets[if let UvSource::Set(set) = *uv { set } else { 0 }].slice(..),
                    );
                    pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
                    pass.draw_indexed(indices.clone(), 0, instances.clone());
                }
                mesh.parts.len()
            }
        }
    }

    fn attachments(&mut self, size: Size) -> Attachments {
        let view = |format| {
            let descriptor = TextureDescriptor {
                sample_count: self.samples,
                ..describe(size, format, TextureUsages::RENDER_ATTACHMENT)
            };
            self.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let fresh = || Attachments {
            size,
            depth: view(DEPTH_FORMAT),
            multisampled: (self.samples > 1).then(|| view(self.format)),
        };
        let fitting = self.attachments.take().filter(|it| it.size == size).unwrap_or_else(fresh);
        self.attachments.insert(fitting).clone()
    }
}

impl Attachments {
    fn begin<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        frame: &Frame,
        target: &TextureView,
    ) -> RenderPass<'a> {
        let clear = frame.background.map(|color| color.map(|channel| f64::from(channel) / 255.0));
        let load = LoadOp::Clear(clear.map_or(Color::TRANSPARENT, |[r, g, b]| Color { r, g, b, a: 1.0 }));
        encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(target),
                resolve_target: self.multisampled.as_ref().map(|_| target),
                ops: Operations {
                    load,
                    store: if self.multisampled.is_some() { StoreOp::Discard } else { StoreOp::Store },
                },
                depth_slice: None,
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
