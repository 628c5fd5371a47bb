package com.example.shop;

import java.util.UUID;

/** A wish to buy the cart as the customer last saw it. */
record Checkout(UUID revision, String customer) {
    private static final int MAX_NAME_LENGTH = 100;

    Checkout {
        if (revision == null) {
            throw new IllegalArgumentException("Send the revision of the cart.");
        }
        if (customer == null || customer.isBlank() || customer.length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException("A customer's name has 1 to " + MAX_NAME_LENGTH + " characters.");
        }
    }
}
