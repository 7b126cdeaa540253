"""`companion new`: the starter book, with all that it needs to check and publish itself."""

from pathlib import Path

from companion.commands.scaffold.files import STARTER, creating, read_folder
from companion.commands.scaffold.wheel import own_wheel

# Under their real names, these would act on the generator's own repository.
HIDDEN = {"gitignore": ".gitignore", "workflow.yml": ".github/workflows/book.yml"}


def new_book(root: Path) -> None:
    files = {HIDDEN.get(name, name): data for name, data in read_folder(STARTER / "book").items()}
    name, wheel = own_wheel()
    files[f"vendor/{name}"] = wheel
    files["requirements.txt"] += f"./vendor/{name}\n".encode()
    with creating(root, files):
        pass
