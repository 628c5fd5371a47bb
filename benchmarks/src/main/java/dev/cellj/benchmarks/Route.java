package dev.cellj.benchmarks;

import java.util.List;

/** What both Workers serve for a named cell. */
enum Route {
    HELLO("/hello"),
    READ("/read"),
    INCREMENT("/increment"),
    ORDER("/order"),
    VISIT("/visit"),
    VISIT_ROOM("/visit-room"),
    ECHO("/echo"),
    ROOM("/room");

    private final String path;

    Route(String path) {
        this.path = path;
    }

    String pathFor(String cell) {
        return path + "?name=" + cell;
    }

    List<String> pathsFor(List<String> cells) {
        return cells.stream().map(this::pathFor).toList();
    }
}
