package dev.cellj.values;

import jakarta.json.bind.annotation.JsonbProperty;

public record Renamed(@JsonbProperty("other") String name) {}
