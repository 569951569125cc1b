"""What can go wrong on the disk."""

from ..bridge import Reason


class StorageProblem(Reason):
    """Why a file was not written, or not used."""

    UNWRITABLE = "Cannot write {path!r}. {cause}"
    NOT_A_FOLDER = "{name!r} is not a folder."
    NOT_A_POLICY = "It is there already, and is not a policy file."
    NOT_A_CURVE = "It is there already, and is not a CSV file of learning curves."
    NOT_A_TABLE = "It is there already, and is not a CSV file of a learned table."
    NOT_A_JSON_POLICY = "It is there already, and is not a JSON policy."
    NOT_A_RECORD = "It is there already, and is not the record of one game."
    NOT_A_PICTURE = "It is there already, and is not a PNG picture."
    NOT_STANDINGS = "It is there already, and holds no standings."
    NOT_A_SOLUTION = "It is there already, and is not a table of exact results."
    SHARED = "Another output of this command goes there."
    NEEDS_IMPORT = (
        "{path!r} is a JSON policy. Convert it first, with: policy import FILE --out agent.npz"
    )
    BAD_VALUE = (
        "{name} has {value!r} for {key!r}, which is not allowed. The default is used instead."
    )
    OTHER_GAME = "{path!r} plays {plays}, not {wanted}."
    SET_ASIDE = "{name} could not be read. {cause} It was kept as {aside}."
    LEFT_ALONE = (
        "{name} could not be read. {cause} It is left as it is, so changes will not be kept."
    )
    LATER_VERSION = (
        "{name} is from a later Cubeline. It is left as it is, and this one keeps its own."
    )
    UNEXPECTED = "Something went wrong ({kind})."
    LOGGED = "Something went wrong ({kind}). The details are in {path}"
