package com.example;

public interface Counter {
    long increment();
}
