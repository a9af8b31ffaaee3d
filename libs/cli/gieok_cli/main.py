"""This is the entry point. A command is imported only when it runs, so that `--help` is instant."""

import pkgutil

import click

COMMANDS = {
    "up": ("gieok_cli.up:command", "Start everything on this machine."),
    "chat": ("gieok_cli.chat.command:command", "Talk to a character in the terminal."),
    "import": ("gieok_cli.transfer.importing:command", "Bring in cards, lorebooks and chats."),
    "export": ("gieok_cli.transfer.exporting:command", "Write characters and chats to files."),
    "run": ("gieok_cli.run:command", "Run one service against DATABASE_URL and AMQP_URL."),
    "migrate": ("gieok_cli.migrate:command", "Create or update the schemas at DATABASE_URL."),
    "backup": ("gieok_cli.backup:backup", "Write a data folder to one file."),
    "restore": ("gieok_cli.backup:restore", "Make a data folder from a backup."),
    "eval": ("gieok_cli.evaluate.command:command", "Measure recall on conversations with known answers."),
    "doctor": ("gieok_cli.operations.doctor:command", "Test every model, and say what to change."),
    "audit": ("gieok_cli.audit.command:command", "Check that every gem is accounted for."),
    "dead-letters": ("gieok_cli.operations.dead_letters:command", "List and replay events that failed."),
    "reindex": ("gieok_cli.operations.reindex:command", "Rebuild the search index from the gateway."),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(COMMANDS[cmd_name][0]) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


@click.group("gieok", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gieok")
def main() -> None:
    """Character chat that remembers. Begin with `gieok up`."""
