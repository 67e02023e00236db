//! Shows a frame inside the window.

use eframe::{
    egui::{Color32, Rect, TextureId, Ui, pos2},
    egui_wgpu::RenderState,
    wgpu,
};
use riser::frame::{Frame, Size};
use riser_gpu::Painter;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Screen {
    state: RenderState,
    painter: Painter,
    target: Option<(Size, wgpu::TextureView, TextureId)>,
}

impl Screen {
    pub fn new(state: &RenderState) -> Self {
        Self {
            painter: Painter::new(&state.device, &state.queue, FORMAT, 4),
            state: state.clone(),
            target: None,
        }
    }

    pub fn show(&mut self, ui: &Ui, area: Rect, frame: &Frame) {
        if let Some((.., stale)) = self.target.take_if(|(size, ..)| *size != frame.size) {
            self.state.renderer.write().free_texture(&stale);
        }
        let (_, view, id) = self.target.get_or_insert_with(|| {
            let texture = self.state.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d {
                    width: frame.size.width(),
                    height: frame.size.height(),
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            let view = texture.create_view(&Default::default());
            let id = self.state.renderer.write().register_native_texture(
                &self.state.device,
                &view,
                wgpu::FilterMode::Nearest,
            );
            (frame.size, view, id)
        });
        self.painter.draw(frame, view);
        ui.painter().image(*id, area, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
}
