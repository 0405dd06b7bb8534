"""The one error type for mistakes that a user can put right."""


class UserError(Exception):
    """Says what was expected, what was found and what to do.

    The template is kept apart from its values so that the dashboard can translate it.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)
