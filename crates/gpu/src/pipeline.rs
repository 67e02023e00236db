//! A render pipeline for each state that is met, made once.

use riser_frame::{Blend, State};
use rustc_hash::FxHashMap;
use wgpu::*;

use crate::{plan::Instance, retained::MeshVertex};

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// What is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Mesh(PrimitiveTopology),
    Quads,
}

/// All that tells one pipeline from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub shape: Shape,
    blend: Blend,
    cuts: bool,
    depth_test: bool,
    depth_write: bool,
    two_sided: bool,
}

impl Key {
    pub fn new(shape: Shape, state: &State) -> Self {
        let State { blend, cutoff, depth_test, depth_write, two_sided, .. } = *state;
        Self { shape, blend, cuts: cutoff > 0.0, depth_test, depth_write, two_sided }
    }
}

#[derive(Debug)]
pub struct Pipelines {
    layout: PipelineLayout,
    format: TextureFormat,
    samples: u32,
    /// By whether it runs for each sample.
    shaders: FxHashMap<bool, ShaderModule>,
    made: FxHashMap<Key, RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &Device, groups: [&BindGroupLayout; 2], format: TextureFormat, samples: u32) -> Self {
        let layout = device.create_pipeline_layout(&PipelineLayoutDescriptor {
            bind_group_layouts: &groups.map(Some),
            ..Default::default()
        });
        Self { layout, format, samples, shaders: FxHashMap::default(), made: FxHashMap::default() }
    }

    pub fn get(&mut self, device: &Device, key: Key) -> &RenderPipeline {
        self.made.entry(key).or_insert_with(|| {
            // A cut-out's outline comes from its texture, so only shading every sample smooths it.
            let each_sample = key.cuts && key.blend == Blend::Replace && self.samples > 1;
            let module = self.shaders.entry(each_sample).or_insert_with(|| {
                let source = include_str!("shader.wgsl")
                    .replace("SAMPLING", if each_sample { "sample" } else { "centroid" });
                device.create_shader_module(ShaderModuleDescriptor {
                    label: Some("riser"),
                    source: ShaderSource::Wgsl(source.into()),
                })
            });
            make(device, &self.layout, module, key, self.format, self.samples)
        })
    }
}

fn make(
    device: &Device,
    layout: &PipelineLayout,
    module: &ShaderModule,
    key: Key,
    format: TextureFormat,
    samples: u32,
) -> RenderPipeline {
    let buffer = |size: usize, step_mode, attributes| {
        Some(VertexBufferLayout { array_stride: size as u64, step_mode, attributes })
    };
    let buffers = [
        buffer(size_of::<Instance>(), VertexStepMode::Instance, &Instance::ATTRIBUTES[..]),
        buffer(size_of::<MeshVertex>(), VertexStepMode::Vertex, &MeshVertex::ATTRIBUTES[..]),
        buffer(
            size_of::<[f32; 2]>(),
            VertexStepMode::Vertex,
            &const { vertex_attr_array![9 => Float32x2] }[..],
        ),
    ];
    let (entry, buffers, topology) = match key.shape {
        Shape::Mesh(topology) => ("mesh", &buffers[..], topology),
        Shape::Quads => ("quads", &buffers[..1], PrimitiveTopology::TriangleList),
    };
    let (blend, alpha) = blending(key.blend);
    let compilation_options = PipelineCompilationOptions {
        constants: &[("ALPHA", alpha), ("CUTS", u8::from(key.cuts).into())],
        ..Default::default()
    };
    device.create_render_pipeline(&RenderPipelineDescriptor {
        label: Some("riser"),
        layout: Some(layout),
        vertex: VertexState {
            module,
            entry_point: Some(entry),
            buffers,
            compilation_options: compilation_options.clone(),
        },
        fragment: Some(FragmentState {
            module,
            entry_point: Some("shade"),
            targets: &[Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })],
            compilation_options,
        }),
        primitive: PrimitiveState {
            topology,
            cull_mode: (!key.two_sided).then_some(Face::Back),
            ..Default::default()
        },
        depth_stencil: Some(DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(key.depth_write),
            depth_compare: Some(if key.depth_test {
                CompareFunction::GreaterEqual
            } else {
                CompareFunction::Always
            }),
            stencil: StencilState::default(),
            bias: DepthBiasState::default(),
        }),
        multisample: MultisampleState { count: samples, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}

/// The blend state, and the shader's `ALPHA`. The picture's alpha is how much of the background it hides.
fn blending(blend: Blend) -> (Option<BlendState>, f64) {
    use BlendFactor::*;
    let sum =
        |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
    let state = |color, alpha| Some(BlendState { color, alpha });
    match blend {
        Blend::Replace => (None, 1.0),
        Blend::Alpha => (state(sum(SrcAlpha, OneMinusSrcAlpha), BlendComponent::OVER), 0.0),
        Blend::Add => (state(sum(SrcAlpha, One), sum(Zero, One)), 0.0),
        Blend::Multiply => (state(sum(Dst, Zero), BlendComponent::OVER), 2.0),
        Blend::MultiplyTwice => (state(sum(Dst, Src), BlendComponent::OVER), 3.0),
    }
}
