"""The API's own description, as an OpenAPI document and as a page."""
