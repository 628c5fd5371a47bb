package com.example.shop;

import dev.cellj.api.Response;

/** An answer other than success. Thrown inside a transaction, it also undoes that. */
final class Refusal extends RuntimeException {
    private final int status;

    Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    Response response() {
        return Response.text(String.valueOf(getMessage()))
                .withStatus(status)
                .withHeader("X-Content-Type-Options", "nosniff");
    }
}
