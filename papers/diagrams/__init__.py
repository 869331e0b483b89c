"""Figure specifications, drawn to scale as SVG and PNG."""
