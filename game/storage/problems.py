"""What can go wrong on the disk."""

from ..bridge import Reason


class StorageProblem(Reason):
    """Why a file was not written, or not used."""

    UNWRITABLE = "Cannot write {path!r}. {cause}"
    NOT_A_FOLDER = "{name!r} is not a folder."
    OTHER_GAME = "{path!r} plays {plays}, not {wanted}."
    SET_ASIDE = "{name} could not be read. {cause} It was kept as {aside}."
    LEFT_ALONE = "{name} could not be read. {cause} It is left as it is, so changes will not be kept."
    LATER_VERSION = "{name} is from a later Cubeline. It is left as it is, and this one keeps its own."
    UNEXPECTED = "Something went wrong ({kind})."
    LOGGED = "Something went wrong ({kind}). The details are in {path}"
