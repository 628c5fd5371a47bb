package dev.cellj.assets;

/** What answers a path that has no file. */
enum NotFoundHandling {
    NONE("none"),
    SINGLE_PAGE_APPLICATION("single-page-application"),
    NOT_FOUND_PAGE("404-page");

    private final String spelling;

    NotFoundHandling(String spelling) {
        this.spelling = spelling;
    }

    /** Whether the file answers for the missing paths in and below its folder. */
    boolean isFallback(String file) {
        return switch (this) {
            case NONE -> false;
            case SINGLE_PAGE_APPLICATION -> file.equals("/index.html");
            case NOT_FOUND_PAGE -> file.endsWith("/404.html");
        };
    }

    /** As a manifest has it. */
    @Override
    public String toString() {
        return spelling;
    }
}
