package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// archive is one package.
type archive struct {
	path   string // Within the folder of all packages.
	files  []file
	encode func(io.Writer, []file) error
}

type file struct {
	name string
	data []byte
	mode fs.FileMode
}

const (
	plain      fs.FileMode = 0o644
	executable fs.FileMode = 0o755
)

// stamp is every file's time, so that a build can be repeated.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (a archive) write(dir string) error {
	var data bytes.Buffer
	name := filepath.Join(dir, filepath.FromSlash(a.path))
	if err := cmp.Or(a.encode(&data, a.files), os.MkdirAll(filepath.Dir(name), executable)); err != nil {
		return err
	}
	return os.WriteFile(name, data.Bytes(), plain)
}

func asZip(w io.Writer, files []file) error {
	zipped := zip.NewWriter(w)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode)
		entry, err := zipped.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return zipped.Close()
}

func asTarball(w io.Writer, files []file) error {
	compressed := gzip.NewWriter(w)
	tarred := tar.NewWriter(compressed)
	for _, f := range files {
		if err := tarred.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(f.data)), Mode: int64(f.mode), ModTime: stamp}); err != nil {
			return err
		}
		if _, err := tarred.Write(f.data); err != nil {
			return err
		}
	}
	return cmp.Or(tarred.Close(), compressed.Close())
}
