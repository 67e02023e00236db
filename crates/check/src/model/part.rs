//! Places in a model, by name and by MDL line.

use riser_mdx::{Document, Node, NodeKind, Outline};

/// An object of a model, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Model,
    Sequence(usize),
    GlobalSequence(usize),
    Texture(usize),
    Material(usize),
    Layer(usize, usize),
    TextureAnimation(usize),
    Geoset(usize),
    GeosetAnimation(usize),
    Node(NodeKind, usize),
    Camera(usize),
}

/// An object, or one of its fields by its MDL keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub part: Part,
    pub field: Option<&'static str>,
}

impl From<Part> for Spot {
    fn from(part: Part) -> Self {
        Self { part, field: None }
    }
}

impl Part {
    pub fn at(self, field: &'static str) -> Spot {
        Spot { part: self, field: Some(field) }
    }
}

/// Each node, with its place among those of its kind.
pub fn nodes(document: &Document) -> impl Iterator<Item = (Part, &Node)> {
    numbered(document.nodes())
}

pub fn numbered<T>(nodes: impl Iterator<Item = (NodeKind, T)>) -> impl Iterator<Item = (Part, T)> {
    nodes.scan((NodeKind::Bone, 0), |(current, count), (kind, node)| {
        *count = if *current == kind { *count + 1 } else { 1 };
        *current = kind;
        Some((Part::Node(kind, *count - 1), node))
    })
}

/// A kind of node in words, and in MDL.
fn words(kind: NodeKind) -> [&'static str; 2] {
    match kind {
        NodeKind::Bone => ["bone", "Bone"],
        NodeKind::Light => ["light", "Light"],
        NodeKind::Helper => ["helper", "Helper"],
        NodeKind::Attachment => ["attachment", "Attachment"],
        NodeKind::ModelEmitter => ["model emitter", "ParticleEmitter"],
        NodeKind::ParticleEmitter => ["emitter", "ParticleEmitter2"],
        NodeKind::Ribbon => ["ribbon", "RibbonEmitter"],
        NodeKind::Event => ["event", "EventObject"],
        NodeKind::CollisionShape => ["collision shape", "CollisionShape"],
    }
}

fn node(document: &Document, kind: NodeKind, index: usize) -> &Node {
    match kind {
        NodeKind::Bone => &document.bones[index].node,
        NodeKind::Light => &document.lights[index].node,
        NodeKind::Helper => &document.helpers[index],
        NodeKind::Attachment => &document.attachments[index].node,
        NodeKind::ModelEmitter => &document.model_emitters[index].node,
        NodeKind::ParticleEmitter => &document.particle_emitters[index].node,
        NodeKind::Ribbon => &document.ribbons[index].node,
        NodeKind::Event => &document.events[index].node,
        NodeKind::CollisionShape => &document.collision_shapes[index].node,
    }
}

impl Spot {
    /// Empty for the model as a whole.
    pub fn name(self, document: &Document) -> String {
        let name = match self.part {
            Part::Model => return String::new(),
            Part::Sequence(index) => format!("sequence \"{}\"", document.sequences[index].name),
            Part::GlobalSequence(index) => format!("global sequence {index}"),
            Part::Texture(index) => match &document.textures[index].path {
                path if path.is_empty() => format!("texture {index}"),
                path => format!("texture {index} \"{path}\""),
            },
            Part::Material(index) => format!("material {index}"),
            Part::Layer(material, index) => format!("material {material}, layer {index}"),
            Part::TextureAnimation(index) => format!("texture animation {index}"),
            Part::Geoset(index) => format!("geoset {index}"),
            Part::GeosetAnimation(index) => format!("geoset animation {index}"),
            Part::Node(kind, index) => format!("{} \"{}\"", words(kind)[0], node(document, kind, index).name),
            Part::Camera(index) => format!("camera \"{}\"", document.cameras[index].name),
        };
        self.field.iter().fold(name.replace(['\n', '\r'], " "), |name, field| name + ", " + field)
    }

    pub fn line(self, outline: &Outline) -> Option<usize> {
        let path: &[_] = match self.part {
            Part::Model => &[("Model", 0)],
            Part::Sequence(index) => &[("Sequences", 0), ("Anim", index)],
            Part::GlobalSequence(index) => &[("GlobalSequences", 0), ("Duration", index)],
            Part::Texture(index) => &[("Textures", 0), ("Bitmap", index)],
            Part::Material(index) => &[("Materials", 0), ("Material", index)],
            Part::Layer(material, index) => &[("Materials", 0), ("Material", material), ("Layer", index)],
            Part::TextureAnimation(index) => &[("TextureAnims", 0), ("TVertexAnim", index)],
            Part::Geoset(index) => &[("Geoset", index)],
            Part::GeosetAnimation(index) => &[("GeosetAnim", index)],
            Part::Node(kind, index) => &[(words(kind)[1], index)],
            Part::Camera(index) => &[("Camera", index)],
        };
        outline.line(path.iter().copied().chain(self.field.map(|field| (field, 0))))
    }
}
