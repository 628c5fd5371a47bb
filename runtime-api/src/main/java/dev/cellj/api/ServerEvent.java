package dev.cellj.api;

import org.jspecify.annotations.Nullable;

/**
 * One server-sent event.
 *
 * @param data any text; the client gets each line break as a line feed
 * @param type the name that the client listens for
 * @param id what the client sends as {@code Last-Event-ID} when it reconnects
 */
public record ServerEvent(
        String data, @Nullable String type, @Nullable String id) {
    /** Throws {@link IllegalArgumentException} if the type or the id could break out of its line. */
    public ServerEvent {
        for (String field : new @Nullable String[] {type, id}) {
            if (field != null && field.chars().anyMatch(c -> c == '\r' || c == '\n' || c == 0)) {
                throw new IllegalArgumentException("An event's type and id may hold no line break and no NUL.");
            }
        }
    }

    public static ServerEvent of(String data) {
        return new ServerEvent(data, null, null);
    }

    public ServerEvent withType(String type) {
        return new ServerEvent(data, type, id);
    }

    public ServerEvent withId(String id) {
        return new ServerEvent(data, type, id);
    }

    /** The event as it is sent. */
    @Override
    public String toString() {
        return (type == null ? "" : "event: " + type + "\n")
                + (id == null ? "" : "id: " + id + "\n")
                + "data: " + data.replaceAll("\r\n|\r|\n", "\ndata: ") + "\n\n";
    }
}
