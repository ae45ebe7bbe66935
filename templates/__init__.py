"""The built-in templates, one YAML file each, as <topic>/<name>.yaml."""
