pub(crate) fn launch(
    _: Option<&std::path::Path>,
    _: Option<&std::path::Path>,
) -> Result<(), String> {
    todo!()
}
