package dev.cellj.loader.source;

/**
 * Tells when a project has changed and then come to rest, so that a save of several files, or a build, is taken whole.
 *
 * <p>It compares stamps because the JDK's watch service takes seconds on macOS, and hears nothing on many mounted
 * folders.
 */
public final class Changes {
    private final Project project;
    private final int restLooks;
    private Stamp seen;
    private int looksLeft;

    /**
     * Make this before the first build, so that no save falls between the two.
     *
     * @param restLooks how many looks must find nothing new after a change
     */
    public Changes(Project project, int restLooks) {
        this.project = project;
        this.restLooks = restLooks;
        this.seen = project.stamp();
    }

    /** True once for each change, when it has come to rest. */
    public boolean look() {
        Stamp now = project.stamp();
        if (!now.equals(seen)) {
            seen = now;
            looksLeft = restLooks;
            return false;
        }
        return looksLeft > 0 && --looksLeft == 0;
    }
}
