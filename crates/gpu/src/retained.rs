//! Meshes and textures on the device, kept for as long as their originals live.

use std::{
    ops::Range,
    sync::{Arc, Weak},
};

use bytemuck::{Pod, Zeroable, cast_slice};
use riser_frame::{Mesh, Texture, Wrap};
use rustc_hash::FxHashMap;
use wgpu::{util::*, *};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct MeshVertex {
    position: [f32; 3],
    normal: [f32; 3],
    matrix: u32,
}

impl MeshVertex {
    pub const ATTRIBUTES: [VertexAttribute; 3] =
        vertex_attr_array![6 => Float32x3, 7 => Float32x3, 8 => Uint32];
}

/// A copy for each original. The weak reference keeps an address from being used again while it is a key.
#[derive(Debug)]
pub struct Copies<Original, Copy>(FxHashMap<usize, (Weak<Original>, Copy)>);

impl<Original, Copy> Default for Copies<Original, Copy> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<Original, Copy> Copies<Original, Copy> {
    pub fn get(&mut self, original: &Arc<Original>, copy: impl FnOnce(&Original) -> Copy) -> &mut Copy {
        &mut self
            .0
            .entry(Arc::as_ptr(original).addr())
            .or_insert_with(|| (Arc::downgrade(original), copy(original)))
            .1
    }

    pub fn forget_dead(&mut self) {
        self.0.retain(|_, (original, _)| original.strong_count() > 0);
    }
}

#[derive(Debug)]
pub struct DeviceMesh {
    pub vertices: Buffer,
    pub uv_sets: Vec<Buffer>,
    pub indices: Buffer,
    pub parts: Vec<(PrimitiveTopology, Range<u32>)>,
}

impl DeviceMesh {
    pub fn new(device: &Device, mesh: &Mesh) -> Self {
        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let vertices: Vec<_> = mesh
            .vertices
            .iter()
            .map(|it| MeshVertex {
                position: it.position.into(),
                normal: it.normal.into(),
                matrix: it.matrix,
            })
            .collect();
        let uv_set = |set: &[glam::Vec2]| {
            buffer(
                cast_slice(&set.iter().map(glam::Vec2::to_array).collect::<Vec<_>>()),
                BufferUsages::VERTEX,
            )
        };
        // A sphere-mapped mesh may have no set, but the pipeline wants one.
        let blank = mesh.uv_sets.is_empty().then(|| uv_set(&vec![glam::Vec2::ZERO; vertices.len()]));

        let (points, lines): (Vec<[u32; 2]>, Vec<_>) = mesh.lines.iter().partition(|[from, to]| from == to);
        let (mut indices, mut parts) = (Vec::new(), Vec::new());
        for (topology, part) in [
            (PrimitiveTopology::TriangleList, mesh.triangles.as_flattened()),
            (PrimitiveTopology::LineList, lines.as_flattened()),
            (PrimitiveTopology::PointList, &points.iter().map(|&[point, _]| point).collect::<Vec<_>>()),
        ] {
            parts.extend(
                (!part.is_empty())
                    .then(|| (topology, indices.len() as u32..(indices.len() + part.len()) as u32)),
            );
            indices.extend_from_slice(part);
        }
        Self {
            vertices: buffer(cast_slice(&vertices), BufferUsages::VERTEX),
            uv_sets: mesh.uv_sets.iter().map(|set| uv_set(set)).chain(blank).collect(),
            indices: buffer(cast_slice(&indices), BufferUsages::INDEX),
            parts,
        }
    }
}

#[derive(Debug)]
pub struct DeviceTexture {
    view: TextureView,
    bindings: FxHashMap<[Wrap; 2], BindGroup>,
}

impl DeviceTexture {
    pub fn layout(device: &Device) -> BindGroupLayout {
        let image = BindingType::Texture {
            sample_type: TextureSampleType::default(),
            view_dimension: TextureViewDimension::D2,
            multisampled: false,
        };
        let entry = |binding, ty| BindGroupLayoutEntry {
            binding,
            visibility: ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let entries = &[entry(0, image), entry(1, BindingType::Sampler(SamplerBindingType::Filtering))];
        device.create_bind_group_layout(&BindGroupLayoutDescriptor { label: None, entries })
    }

    pub fn new(device: &Device, queue: &Queue, texture: &Texture) -> Self {
        let levels: Vec<_> =
            (0..texture.level_count()).map(|level| texture.level(level).pixels().as_flattened()).collect();
        let usage = TextureUsages::TEXTURE_BINDING;
        let descriptor = TextureDescriptor {
            mip_level_count: levels.len() as u32,
            ..describe(texture.size(), TextureFormat::Rgba8Unorm, usage)
        };
        let copy = device.create_texture_with_data(
            queue,
            &descriptor,
            TextureDataOrder::default(),
            &levels.concat(),
        );
        Self { view: copy.create_view(&Default::default()), bindings: FxHashMap::default() }
    }

    pub fn binding(&mut self, device: &Device, layout: &BindGroupLayout, wrap: [Wrap; 2]) -> &BindGroup {
        self.bindings.entry(wrap).or_insert_with(|| {
            let [address_mode_u, address_mode_v] = wrap
                .map(|it| if it == Wrap::Repeat { AddressMode::Repeat } else { AddressMode::ClampToEdge });
            let sampler = device.create_sampler(&SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                mipmap_filter: MipmapFilterMode::Linear,
                ..Default::default()
            });
            let entries = &[
                BindGroupEntry { binding: 0, resource: BindingResource::TextureView(&self.view) },
                BindGroupEntry { binding: 1, resource: BindingResource::Sampler(&sampler) },
            ];
            device.create_bind_group(&BindGroupDescriptor { label: None, layout, entries })
        })
    }
}

/// A plain two-dimensional texture.
pub fn describe(
    size: riser_frame::Size,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: Extent3d { width: size.width(), height: size.height(), depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
