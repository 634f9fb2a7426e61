//! A material that only shows an opaque image. Without a GPU, it is quicker over a whole board than Bevy's own.

use bevy::{
    asset::{AssetPath, embedded_asset, embedded_path},
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{Material2d, Material2dPlugin},
};

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "picture.wgsl");
    app.add_plugins(Material2dPlugin::<PictureMaterial>::default());
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct PictureMaterial {
    #[texture(0)]
    #[sampler(1)]
    pub image: Handle<Image>,
}

impl Material2d for PictureMaterial {
    fn fragment_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("picture.wgsl")).with_source("embedded").into()
    }
}

#[cfg(test)]
mod tests {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    #[test]
    fn the_shader_is_valid_with_no_optional_capability() {
        let module = naga::front::wgsl::parse_str(include_str!("picture.wgsl")).unwrap();
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    }
}
