package dev.cellj.loader.bundle;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.binding.WorkerFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of one bundle as they are read, and the rules that each entry must pass before its bytes are. */
final class Contents {
    static final int ENTRY_LIMIT = 50_000;
    static final int SIZE_LIMIT_MIB = 256;
    static final int NAME_LIMIT = 1024;
    static final int EXPANSION_LIMIT = 100;

    /** A small bundle of repetitive text may expand further than {@link #EXPANSION_LIMIT}, up to this. */
    static final int FREE_EXPANSION_MIB = 32;

    private static final long SIZE_LIMIT_BYTES = (long) SIZE_LIMIT_MIB << 20;
    private static final int SHOWN_NAME_LIMIT = 200;
    private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:/");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final Path bundle;
    private final long expansionLimitBytes;
    private final Set<String> fileNames = new HashSet<>();
    private final Map<String, byte[]> files = new LinkedHashMap<>();
    private int entries;
    private long expandedBytes;

    Contents(Path bundle, long sizeBytes) {
        this.bundle = bundle;
        this.expansionLimitBytes = Math.max((long) FREE_EXPANSION_MIB << 20, EXPANSION_LIMIT * sizeBytes);
        if (sizeBytes > SIZE_LIMIT_BYTES) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "%s has %d bytes, past the limit of %d MiB. Leave out what the Worker does not need."
                            .formatted(bundle, sizeBytes, SIZE_LIMIT_MIB));
        }
    }

    /** Refuses the entry unless it is a file or folder with a safe, new name, and within the limits. */
    void admit(String name, Kind kind, long sizeBytes) {
        if (++entries > ENTRY_LIMIT) {
            throw tooMany(name);
        }
        checkName(name);
        if (kind == Kind.OTHER) {
            throw refusal(name, "is a link or a special file. Pack plain files and folders only.");
        }
        if (kind == Kind.FILE && !fileNames.add(String.join("/", parts(name)))) {
            throw refusal(name, "is there twice. Keep one.");
        }
        charge(name, sizeBytes);
    }

    void checkName(String name) {
        if (name.length() > NAME_LIMIT) {
            throw refusal(name, "has a name past the limit of " + NAME_LIMIT + " characters. Shorten it.");
        }
        if (name.contains("\\") || CONTROL.matcher(name).find()) {
            throw refusal(name, "has a backslash or a control character. Put / between folders.");
        }
        if (ABSOLUTE.matcher(name).lookingAt() || parts(name).contains("..")) {
            throw refusal(name, "leads out of the bundle. Use a relative path without '..'.");
        }
    }

    /** Counts bytes that the entry expands to. */
    void charge(String name, long bytes) {
        if (bytes < 0 || bytes > SIZE_LIMIT_BYTES - expandedBytes) {
            throw refusal(name, "takes it past the limit of " + SIZE_LIMIT_MIB + " MiB unpacked. Leave something out.");
        }
        expandedBytes += bytes;
        if (expandedBytes > expansionLimitBytes) {
            throw refusal(
                    name,
                    "expands it past the limit of " + EXPANSION_LIMIT
                            + " times its size. Compress it less, or leave it out.");
        }
    }

    /** Keeps an admitted file, unless it is hidden or macOS added it. */
    void keep(String name, byte[] content) {
        List<String> parts = parts(name);
        if (parts.stream().noneMatch(part -> WorkerFiles.isHidden(part) || part.equals("__MACOSX"))) {
            files.put(String.join("/", parts), content);
        }
    }

    Map<String, byte[]> files() {
        return files;
    }

    CellJException tooMany(String name) {
        return refusal(name, "is past the limit of " + ENTRY_LIMIT + " entries. Put classes in JARs.");
    }

    CellJException refusal(String name, String problem) {
        String shown = name.length() > SHOWN_NAME_LIMIT ? name.substring(0, SHOWN_NAME_LIMIT) + "..." : name;
        return new CellJException(
                ErrorCode.BAD_DEPLOYMENT,
                "%s is refused: its entry '%s' %s"
                        .formatted(bundle, CONTROL.matcher(shown).replaceAll("?"), problem));
    }

    private static List<String> parts(String name) {
        return Stream.of(name.split("/"))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
    }

    enum Kind {
        FILE,
        FOLDER,
        OTHER
    }
}
